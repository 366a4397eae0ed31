// What the editor's tools do to a level.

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
  const cells = level.cells.map(/** @returns {Cell} */ (cell, other) => {
    if (other !== index) return tool === "chosen" && holds(cell, tool) ? { ...cell, content: "tile" } : cell;
    if (tool === "chosen") return { ...cell, content: tool };
    if (holds(cell, tool) === isOn) return cell;
    if (tool === "target") return { content: cell.content === "wall" ? "tile" : cell.content, isTarget: isOn };
    return { content: isOn ? tool : "tile", isTarget: cell.isTarget && tool !== "wall" };
  });
  return { ...level, cells };
}

/** Crops or extends at the bottom and the right. @type {(level: Level, rows: number, cols: number) => Level} */
export function resize(level, rows, cols) {
  const cells = Array.from({ length: rows * cols }, (_, index) => {
    const [row, col] = [Math.floor(index / cols), index % cols];
    return row < level.rows && col < level.cols ? level.cells[row * level.cols + col] : PLAIN;
  });
  return { rows, cols, cells };
}

/** @type {(level: Level) => Level} */
export const wallsOf = (level) => ({ ...level, cells: level.cells.map((cell) => (cell.content === "wall" ? cell : PLAIN)) });
