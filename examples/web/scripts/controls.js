// Turns the pointer and the keyboard into taps, drags, arrows and button presses.

const DRAG_PIXELS = 20;
const DOUBLE_CLICK_MS = 600;
/** In the order in which directions are numbered. */
export const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** @type {(first: MouseEvent | undefined, second: MouseEvent) => boolean} */
const isDouble = (first, second) =>
  first !== undefined &&
  second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DRAG_PIXELS;

/**
 * `cover` is a button over the board that goes when it is clicked, so a double click on it must not reach the board.
 * An arrow goes too, and `tap` is told if it is the echo of a tap on one.
 * @type {(board: HTMLElement, cover: HTMLElement, tap: (cell: number, isEcho: boolean) => void, drag: (cell: number, direction: number) => void) => void}
 */
export function watchPointer(board, cover, tap, drag) {
  /** @type {PointerEvent | undefined} */
  let press;
  /** The last click on `cover`. @type {MouseEvent | undefined} */
  let above;
  /** The last tap on an arrow. @type {MouseEvent | undefined} */
  let answer;
  cover.addEventListener("click", (event) => (above = event));
  board.addEventListener("pointerdown", (event) => {
    // On a Mac, Ctrl makes a click a right click.
    press = event.isPrimary && event.button === 0 && !event.ctrlKey && !isDouble(above, event) ? event : undefined;
  });
  addEventListener("pointercancel", () => (press = undefined));
  addEventListener("pointerup", (release) => {
    if (press?.pointerId !== release.pointerId) return;
    const [right, down] = [release.clientX - press.clientX, release.clientY - press.clientY];
    const { cell, way } = /** @type {HTMLElement} */ (press.target).dataset;
    press = undefined;
    if (cell === undefined) return;
    if (way !== undefined) drag(Number(cell), Number(way));
    else if (Math.hypot(right, down) < DRAG_PIXELS) tap(Number(cell), isDouble(answer, release));
    else drag(Number(cell), Math.abs(down) > Math.abs(right) ? Number(down > 0) : 2 + Number(right > 0));
    answer = way === undefined ? undefined : release;
  });
}

/**
 * Gives the keys back to the `board` once something is picked from `list`. Only a player who came to the list by keys
 * steps through it, with Up and Down.
 * @type {(list: HTMLElement, board: HTMLElement, arrow: (direction: number) => void) => void}
 */
export function watchList(list, board, arrow) {
  let [cameByPointer, isStepping] = [false, false];
  list.parentElement?.addEventListener("click", () => (cameByPointer = true));
  list.addEventListener("pointerdown", () => (cameByPointer = true));
  list.addEventListener("blur", () => (cameByPointer = isStepping = false));
  list.addEventListener("change", () => isStepping || board.focus());
  list.addEventListener("keydown", (event) => {
    const direction = event.altKey ? -1 : ARROW_KEYS.indexOf(event.key);
    isStepping = !cameByPointer && ["ArrowUp", "ArrowDown"].includes(event.key);
    if (isStepping || (direction < 0 && event.key !== "Enter")) return;
    event.preventDefault();
    board.focus();
    if (direction >= 0) arrow(direction);
  });
  // An open list keeps the keydown to itself.
  list.addEventListener("keyup", ({ key }) => {
    isStepping = false;
    if (key === "Enter" || key === "Escape") board.focus();
  });
}

/** In a layout without Latin letters, such as Cyrillic, a key goes by its place. @type {(event: KeyboardEvent) => string} */
function letterOf({ key, code }) {
  const isForeign = /^\p{Letter}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign ? code.replace("Key", "") : key).toLowerCase();
}

/** While `view` shows, its buttons answer their shortcuts. @type {(view: HTMLElement, arrow: (direction: number) => void) => void} */
export function watchKeys(view, arrow) {
  addEventListener("keydown", (event) => {
    if (view.hidden || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    const direction = ARROW_KEYS.indexOf(event.key);
    // A held Enter would press the focused button again and again.
    if (direction >= 0 || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (event.repeat) return;
    if (direction >= 0) arrow(direction);
    for (const button of view.querySelectorAll("button")) {
      if (!button.hidden && button.getAttribute("aria-keyshortcuts") === letterOf(event)) button.click();
    }
  });
}

/** While `view` shows, Ctrl+Z and its twins press these, except in text, which has its own. @type {(view: HTMLElement, undo: HTMLElement, redo?: HTMLElement) => void} */
export function watchUndoKeys(view, undo, redo) {
  addEventListener("keydown", (event) => {
    const key = letterOf(event);
    const isInText = event.target instanceof Element && event.target.matches("textarea, input:not([type]), [type=number]");
    if (view.hidden || isInText || !(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)?.click();
  });
}
