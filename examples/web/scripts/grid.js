// The editor's grid of cells: how it looks, and how the pointer and keys move over it.

import { ARROW_KEYS } from "./controls.js";
import { byId, setShape } from "./dom.js";

const NAMES = { wall: "wall", tile: "tile", empty: "empty", chosen: "red tile" };

const grid = byId("grid");
let cols = 1;

/** @type {() => HTMLElement[]} */
const buttons = () => [...grid.querySelectorAll("button")];

/** @type {(target: EventTarget | null) => number} */
const indexOf = (target) => buttons().findIndex((button) => button === target);

/**
 * @param {import("./level.js").Level} level
 * @param {ArrayLike<number>} costs For the heat map; empty for none.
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
    const isHot = Number.isFinite(cost);
    const classes = [`is-${content}`, isTarget && "is-target", isFault && "is-fault", isHot && "is-hot", cost === Infinity && "is-cold"];
    button.className = classes.filter(Boolean).join(" ");
    button.style.setProperty("--heat", String(isHot ? cost / Math.max(1, most) : 0));
    button.replaceChildren(Object.assign(document.createElement("span"), { textContent: isHot ? cost : "" }));
    const words = [`Row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`, NAMES[content], isTarget && "target", isFault && "obstacle", isHot && `${cost} moves`];
    button.title = button.ariaLabel = words.filter(Boolean).join(", ");
  }
  return most;
}

/** Calls `touch` for each cell of a stroke, with whether it is the first. @type {(touch: (index: number, isFirst: boolean) => void) => void} */
export function watchGrid(touch) {
  /** The last cell of the stroke, or -1 between strokes. */
  let last = -1;
  grid.addEventListener("pointerdown", (event) => {
    last = event.isPrimary && event.button === 0 && !event.ctrlKey ? indexOf(event.target) : -1;
    if (last >= 0) touch(last, true);
  });
  grid.addEventListener("pointermove", ({ clientX, clientY }) => {
    const index = last < 0 ? last : indexOf(document.elementFromPoint(clientX, clientY));
    if (index >= 0 && index !== last) touch((last = index), false);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (last = -1));
  // A click that no pointer made comes from Enter, Space or a screen reader.
  grid.addEventListener("click", (event) => event.detail === 0 && touch(indexOf(event.target), true));
  grid.addEventListener("focusin", ({ target }) => buttons().forEach((button) => (button.tabIndex = button === target ? 0 : -1)));
  grid.addEventListener("keydown", (event) => {
    const [index, direction] = [indexOf(event.target), ARROW_KEYS.indexOf(event.key)];
    if (direction >= 0 || (event.repeat && event.key === "Enter")) event.preventDefault();
    const step = [-cols, cols, index % cols ? -1 : 0, (index + 1) % cols ? 1 : 0][direction];
    buttons()[index + step]?.focus();
  });
}
