// Turns the pointer and the keyboard into taps, drags, arrows and button presses.

const DRAG_PIXELS = 20;
/** In the order in which directions are numbered. */
export const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** @type {(board: HTMLElement, tap: (cell: number) => void, drag: (cell: number, direction: number) => void) => void} */
export function watchPointer(board, tap, drag) {
  /** @type {PointerEvent | undefined} */
  let press;
  board.addEventListener("pointerdown", (event) => {
    // On a Mac, Ctrl makes a click a right click.
    press = event.isPrimary && event.button === 0 && !event.ctrlKey ? event : undefined;
  });
  addEventListener("pointercancel", () => (press = undefined));
  addEventListener("pointerup", (release) => {
    if (press?.pointerId !== release.pointerId) return;
    const [right, down] = [release.clientX - press.clientX, release.clientY - press.clientY];
    const { cell } = /** @type {HTMLElement} */ (press.target).dataset;
    press = undefined;
    if (cell === undefined) return;
    if (Math.hypot(right, down) < DRAG_PIXELS) tap(Number(cell));
    else drag(Number(cell), Math.abs(down) > Math.abs(right) ? Number(down > 0) : 2 + Number(right > 0));
  });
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
      if (!button.hidden && button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase()) button.click();
    }
  });
}
