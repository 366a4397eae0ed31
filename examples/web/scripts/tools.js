// What the editor's tools do to a level.

import { cellsWith } from "./level.js";

/**
 * @import { Cell, Level } from "./level.js"
 * @typedef {"wall" | "chosen" | "empty" | "target"} Piece
 * @typedef {Piece | "order"} Tool The "chosen" tool moves a red tile, and "order" adds more of them.
 */

/**
 * @typedef {object} Stroke
 * @property {Level} begun The level after the first cell is touched.
 * @property {(level: Level, index: number) => Level} extend Goes on to one more cell.
 */

/** @type {Cell} */
const PLAIN = { content: "tile", isTarget: false };

/** @type {(cell: Cell, piece: Piece) => boolean} */
const holds = (cell, piece) => (piece === "target" ? cell.isTarget : cell.content === piece);

/** Puts a piece on one cell, or takes it off. @type {(level: Level, index: number, piece: Piece, isOn: boolean) => Level} */
function paint(level, index, piece, isOn) {
  const cell = level.cells[index];
  if (holds(cell, piece) === isOn) return level;
  /** @type {Cell} */
  const painted =
    piece === "target"
      ? { content: cell.content === "wall" ? "tile" : cell.content, isTarget: isOn }
      : { content: isOn ? piece : "tile", isTarget: cell.isTarget && piece !== "wall" };
  return { ...level, cells: level.cells.with(index, painted) };
}

/**
 * Whether a stroke puts its piece on or takes it off is decided by its `first` cell. Only there can it replace another.
 * @type {(tool: Tool, level: Level, first: number) => Stroke}
 */
export function beginStroke(tool, level, first) {
  const piece = tool === "order" ? "chosen" : tool;
  const [isOn, redTiles] = [!holds(level.cells[first], piece), cellsWith(level, "chosen")];
  if (tool === "chosen" && redTiles.length === 1) return carryChosen(paint(level, redTiles[0], "chosen", false), first, true);
  if (tool === "chosen" || (tool === "order" && !isOn)) return carryChosen(paint(level, first, "chosen", false), first, isOn);
  return {
    begun: paint(level, first, piece, isOn),
    extend(current, index) {
      const { content, isTarget } = current.cells[index];
      const isFree = content === "tile" && !(isTarget && piece === "wall");
      return isFree || !isOn ? paint(current, index, piece, isOn) : current;
    },
  };
}

/**
 * A touch puts a red tile on the `first` cell, or takes it off. A drag carries it over the level that it is `lifted`
 * from, and leaves it on the last plain tile.
 * @type {(lifted: Level, first: number, isOn: boolean) => Stroke}
 */
function carryChosen(lifted, first, isOn) {
  let resting = first;
  return {
    begun: paint(lifted, first, "chosen", isOn),
    extend(_, index) {
      if (lifted.cells[index].content === "tile") resting = index;
      return paint(lifted, resting, "chosen", true);
    },
  };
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

/**
 * Extends `level` with what was cropped from `whole`. Where the crop took every target, red tile or empty cell and a
 * new one has been placed since, the old ones stay away.
 * @type {(level: Level, whole: Level) => Level}
 */
export function uncrop(level, whole) {
  const cropped = resize(whole, level.rows, level.cols);
  let beneath = whole;
  for (const piece of /** @type {Piece[]} */ (["target", "chosen", "empty"])) {
    const isReplaced = level.cells.some((cell) => holds(cell, piece)) && !cropped.cells.some((cell) => holds(cell, piece));
    if (!isReplaced) continue;
    for (const index of whole.cells.keys()) beneath = paint(beneath, index, piece, false);
  }
  return resize(level, Math.max(level.rows, whole.rows), Math.max(level.cols, whole.cols), beneath);
}

/** @type {(level: Level) => Level} */
export const wallsOf = (level) => ({ ...level, cells: level.cells.map((cell) => (cell.content === "wall" ? cell : PLAIN)) });
