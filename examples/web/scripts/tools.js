// What the editor's tools do to a level.

import { cellsWith } from "./level.js";

/**
 * @import { Cell, Level } from "./level.js"
 * @typedef {"wall" | "chosen" | "empty" | "target"} Piece
 * @typedef {Piece | "order"} Tool The "chosen" tool moves a red tile, and "order" adds more of them.
 */

/** @typedef {(index: number) => Level} Drag Goes on to one more cell, and gives the level as it is then. */

/** @type {Cell} */
const PLAIN = { content: "tile", isTarget: false };

/** What can be carried, the topmost first. @type {Piece[]} */
const PIECES = ["chosen", "empty", "target"];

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

/** Whether `piece` can go on `cell` without taking anything off. @type {(cell: Cell, piece: Piece) => boolean} */
const hasRoom = ({ content, isTarget }, piece) =>
  piece === "target" ? content !== "wall" && !isTarget : content === "tile" && !(isTarget && piece === "wall");

/** @type {(tool: Tool) => Piece} */
const pieceOf = (tool) => (tool === "order" ? "chosen" : tool);

/** Puts the tool's piece on a cell, in place of any other, or takes it off. @type {(tool: Tool, level: Level, index: number) => Level} */
export function tap(tool, level, index) {
  const redTiles = cellsWith(level, "chosen");
  if (tool === "chosen" && redTiles.length === 1) return paint(paint(level, redTiles[0], "chosen", false), index, "chosen", true);
  return paint(level, index, pieceOf(tool), !holds(level.cells[index], pieceOf(tool)));
}

/** A drag that starts on a piece carries it, whatever the tool. Any other paints. Neither removes a piece. @type {(tool: Tool, level: Level, first: number) => Drag} */
export function beginDrag(tool, level, first) {
  const piece = pieceOf(tool);
  const held = PIECES.filter((other) => holds(level.cells[first], other));
  if (held.length > 0) return carry(level, first, held.includes(piece) ? piece : held[0]);
  if (piece !== "wall" && level.cells[first].content === "wall") return beginBeyondWall(tool, level);
  let painted = tap(tool, level, first);
  if (tool === "chosen") return carry(painted, first, piece);
  const isOn = holds(painted.cells[first], piece);
  return (index) => (painted = !isOn || hasRoom(painted.cells[index], piece) ? paint(painted, index, piece, isOn) : painted);
}

/** A drag that starts on a wall leaves it, and begins at the first plain tile. @type {(tool: Tool, level: Level) => Drag} */
function beginBeyondWall(tool, level) {
  /** @type {Drag | undefined} */
  let drag;
  return (index) => {
    const { content, isTarget } = level.cells[index];
    if (content === "tile" && !isTarget) drag ??= beginDrag(tool, level, index);
    return drag?.(index) ?? level;
  };
}

/** The piece rests on the last cell that had room for it. @type {(level: Level, first: number, piece: Piece) => Drag} */
function carry(level, first, piece) {
  const lifted = paint(level, first, piece, false);
  let resting = first;
  return (index) => {
    if (hasRoom(lifted.cells[index], piece)) resting = index;
    return paint(lifted, resting, piece, true);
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
  for (const piece of PIECES) {
    const isReplaced = level.cells.some((cell) => holds(cell, piece)) && !cropped.cells.some((cell) => holds(cell, piece));
    if (!isReplaced) continue;
    for (const index of whole.cells.keys()) beneath = paint(beneath, index, piece, false);
  }
  return resize(level, Math.max(level.rows, whole.rows), Math.max(level.cols, whole.cols), beneath);
}

/** @type {(level: Level) => Level} */
export const wallsOf = (level) => ({ ...level, cells: level.cells.map((cell) => (cell.content === "wall" ? cell : PLAIN)) });
