// The editor's grid of cells: how it looks, and how the pointer and keys move over it.

import { ARROW_KEYS } from "./controls.js";
import { byId, setShape } from "./dom.js";

const NAMES = { wall: "wall", tile: "tile", empty: "empty", chosen: "red tile" };

/** A press that moves no farther is a tap. */
const TAP_PIXELS = 6;

const grid = byId("grid");
let cols = 1;
/** How each cell was last drawn, so that only those that change are touched. @type {WeakMap<HTMLElement, string>} */
const looks = new WeakMap();

/** @type {() => HTMLElement[]} */
const buttons = () => [...grid.querySelectorAll("button")];

/** @type {(target: EventTarget | null) => number} */
const indexOf = (target) => buttons().findIndex((button) => button === target);

/**
 * @param {import("./level.js").Level} level
 * @param {ArrayLike<number>} costs For the heat map, with `NaN` where one empty cell is not enough; empty for none.
 * @param {number[]} faults The cells to mark as the obstacle.
 * @returns {number} The highest cost.
 */
export function drawGrid(level, costs, faults) {
  cols = level.cols;
  setShape(grid, level.rows, cols);
  if (grid.childElementCount !== level.cells.length) {
    grid.replaceChildren(...level.cells.map((_, index) => Object.assign(document.createElement("button"), { tabIndex: index ? -1 : 0 })));
  }
  const most = Math.max(0, ...Array.from(costs).filter(Number.isFinite));
  for (const [index, button] of buttons().entries()) {
    const [{ content, isTarget }, cost, isFault] = [level.cells[index], costs[index], faults.includes(index)];
    const [isHot, takesMore] = [Number.isFinite(cost), Number.isNaN(cost)];
    const place = `Row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
    const words = [place, NAMES[content], isTarget && "target", isFault && "obstacle", isHot && `${cost} moves`, takesMore && "takes several empty cells"];
    const classes = [`is-${content}`, isTarget && "is-target", isFault && "is-fault", isHot && "is-hot", cost === Infinity && "is-cold"];
    const [name, className] = [words, classes].map((parts) => parts.filter(Boolean));
    const heat = String(isHot ? cost / Math.max(1, most) : 0);
    const look = [name, className, heat].join();
    if (looks.get(button) === look) continue;
    looks.set(button, look);
    button.className = className.join(" ");
    button.title = button.ariaLabel = name.join(", ");
    button.style.setProperty("--heat", heat);
    button.replaceChildren(Object.assign(document.createElement("span"), { textContent: isHot ? cost : takesMore ? "+" : "" }));
  }
  return most;
}

/** The cells after `from` on a line to `to`. @type {(from: number, to: number) => number[]} */
function cellsBetween(from, to) {
  const [down, right] = [Math.floor(to / cols) - Math.floor(from / cols), (to % cols) - (from % cols)];
  const count = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length: count }, (_, step) => from + cols * Math.round((down * (step + 1)) / count) + Math.round((right * (step + 1)) / count));
}

/** `drag` gets the new cells of a drag, and whether they begin it. @type {(tap: (cell: number) => void, drag: (cells: number[], isFirst: boolean) => void) => void} */
export function watchGrid(tap, drag) {
  /** The press, for as long as it could be a tap. @type {PointerEvent | undefined} */
  let press;
  /** The last cell that the pointer was on, or -1 while it is up. */
  let last = -1;
  /** Whether it has been off the grid since that cell. */
  let hasLeft = false;
  grid.addEventListener("pointerdown", (event) => {
    last = event.isPrimary && event.button === 0 && !event.ctrlKey ? indexOf(event.target) : -1;
    [press, hasLeft] = [event, false];
    if (last < 0) return;
    const [row, col] = [Math.floor(last / cols), last % cols];
    // A size that is being typed takes effect first, and may give the cell another number.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    last = col < cols && row * cols < grid.childElementCount ? row * cols + col : -1;
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (last < 0 || (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) <= TAP_PIXELS)) return;
    if (press) drag([last], true);
    press = undefined;
    const under = document.elementFromPoint(clientX, clientY);
    hasLeft ||= !grid.contains(under);
    const index = indexOf(under);
    if (index < 0) return;
    if (index !== last) drag(hasLeft ? [index] : cellsBetween(last, index), false);
    [last, hasLeft] = [index, false];
  });
  addEventListener("pointerup", () => press && last >= 0 && tap(last));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (last = -1));
  // A click that no pointer made comes from Enter, Space or a screen reader.
  grid.addEventListener("click", (event) => event.detail === 0 && tap(indexOf(event.target)));
  grid.addEventListener("focusin", ({ target }) => buttons().forEach((button) => (button.tabIndex = button === target ? 0 : -1)));
  grid.addEventListener("keydown", (event) => {
    const [index, direction] = [indexOf(event.target), ARROW_KEYS.indexOf(event.key)];
    if (direction >= 0 || (event.repeat && event.key === "Enter")) event.preventDefault();
    const step = [-cols, cols, index % cols ? -1 : 0, (index + 1) % cols ? 1 : 0][direction];
    buttons()[index + step]?.focus();
  });
}
