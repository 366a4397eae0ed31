// What the editor's tools do to a level.

import { cellsWith } from "./level.js";

/**
 * @import { Cell, Level } from "./level.js"
 * @typedef {"wall" | "chosen" | "empty" | "target"} Tool
 */

/** @type {Cell} */
const PLAIN = { content: "tile", isTarget: false };

/** @type {(cell: Cell, tool: Tool) => boolean} */
export const holds = (cell, tool) => (tool === "target" ? cell.isTarget : cell.content === tool);

/** Puts the tool's piece on one cell, or takes it off. @type {(level: Level, index: number, tool: Tool, isOn: boolean) => Level} */
export function paint(level, index, tool, isOn) {
  const cell = level.cells[index];
  if (holds(cell, tool) === isOn) return level;
  /** @type {Cell} */
  const painted =
    tool === "target"
      ? { content: cell.content === "wall" ? "tile" : cell.content, isTarget: isOn }
      : { content: isOn ? tool : "tile", isTarget: cell.isTarget && tool !== "wall" };
  return { ...level, cells: level.cells.with(index, painted) };
}

/** Moves the one red tile to a cell. Of several, it adds one or takes one off. @type {(level: Level, index: number) => Level} */
export function placeChosen(level, index) {
  const others = cellsWith(level, "chosen");
  if (others.length > 1) return paint(level, index, "chosen", !others.includes(index));
  return paint(others.length ? paint(level, others[0], "chosen", false) : level, index, "chosen", true);
}

/** @type {(level: Level | undefined, row: number, col: number) => Cell | undefined} */
const cellAt = (level, row, col) => (level && row < level.rows && col < level.cols ? level.cells[row * level.cols + col] : undefined);

/** Crops or extends at the bottom and the right, with the cells of `beneath`. @type {(level: Level, rows: number, cols: number, beneath?: Level) => Level} */
export function resize(level, rows, cols, beneath) {
  const cells = Array.from({ length: rows * cols }, (_, index) => {
    const [row, col] = [Math.floor(index / cols), index % cols];
    return cellAt(level, row, col) ?? cellAt(beneath, row, col) ?? PLAIN;
  });
  return { rows, cols, cells };
}

/** @type {(level: Level) => Level} */
export const wallsOf = (level) => ({ ...level, cells: level.cells.map((cell) => (cell.content === "wall" ? cell : PLAIN)) });
