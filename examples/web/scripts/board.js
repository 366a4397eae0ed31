// Draws a game's pieces, and slides them.

import { byId, setShape } from "./dom.js";

/** @import { Slide } from "../pkg/huarong_web.js" */

const ARROWS = "↑↓←→";
const WAYS = ["up", "down", "left", "right"];
const FADE_MS = 500;
const SHAKE = [{ rotate: "0deg" }, { rotate: "-6deg" }, { rotate: "6deg" }, { rotate: "0deg" }];

const board = byId("board");
/** The tile or wall in each cell. @type {Map<number, HTMLElement>} */
const pieces = new Map();
let cols = 1;

/** @type {(piece: HTMLElement, cell: number) => void} */
function place(piece, cell) {
  piece.dataset.cell = String(cell);
  piece.style.setProperty("--row", String(Math.floor(cell / cols)));
  piece.style.setProperty("--col", String(cell % cols));
}

/** @type {(className: string, cell: number) => HTMLElement} */
function addPiece(className, cell) {
  const piece = Object.assign(document.createElement("div"), { className });
  place(piece, cell);
  return board.appendChild(piece);
}

/** @type {(level: import("./level.js").Level) => void} */
export function layOut(level) {
  cols = level.cols;
  setShape(board, level.rows, cols);
  board.replaceChildren();
  pieces.clear();
  for (const [cell, { content, isTarget }] of level.cells.entries()) {
    if (content !== "empty") pieces.set(cell, addPiece(content === "chosen" ? "tile chosen" : content, cell));
    if (isTarget) addPiece("target", cell);
  }
}

/** @type {(step: Slide[]) => void} */
export function slide(step) {
  for (const { origin, destination, takesTileOff, bringsTileBack } of step) {
    const tile = bringsTileBack ? addPiece("tile chosen", origin) : /** @type {HTMLElement} */ (pieces.get(origin));
    pieces.delete(origin);
    place(tile, destination);
    if (takesTileOff) fade(tile);
    else pieces.set(destination, tile);
  }
}

/** @type {(tile: HTMLElement) => void} */
function fade(tile) {
  tile.className = "leaving";
  setTimeout(() => tile.remove(), FADE_MS);
}

/** Shows an arrow beside the tile at `cell` for each way that it can go. @type {(cell: number, ways: number[]) => void} */
export function offerWays(cell, ways) {
  for (const way of ways) {
    const arrow = addPiece("way", cell + [-cols, cols, -1, 1][way]);
    Object.assign(arrow.dataset, { cell, way, arrow: ARROWS[way] });
    Object.assign(arrow, { role: "button", ariaLabel: `Slide ${WAYS[way]}` });
  }
}

/** The cell of the tile whose ways are on offer. @returns {number | undefined} */
export function offered() {
  const arrow = board.querySelector(".way");
  return arrow instanceof HTMLElement ? Number(arrow.dataset.cell) : undefined;
}

/** Takes away the ways on offer, and the mark of a hint. @returns {void} */
export function withdrawArrows() {
  for (const arrow of board.querySelectorAll(".way")) arrow.remove();
  for (const tile of board.querySelectorAll(".hinted")) tile.classList.remove("hinted");
}

/** 0 to 3 for up, down, left and right. @type {(origin: number, destination: number) => number} */
export const directionOf = (origin, destination) => [-cols, cols, -1, 1].indexOf(destination - origin);

/** @type {(origin: number, destination: number) => void} */
export function markHint(origin, destination) {
  pieces.get(origin)?.classList.add("hinted");
  pieces.get(origin)?.setAttribute("data-arrow", ARROWS[directionOf(origin, destination)]);
  pieces.get(origin)?.scrollIntoView({ block: "nearest" });
}

/** @type {(cell: number) => boolean} */
export const isHinted = (cell) => pieces.get(cell)?.classList.contains("hinted") ?? false;

/** Lets each gap be tapped. Of several, it marks the one that the arrow keys fill. @type {(gaps: number[], marked: number) => void} */
export function layOutGaps(gaps, marked) {
  for (const hole of board.querySelectorAll(".hole")) hole.remove();
  for (const cell of gaps) addPiece(cell === marked && gaps.length > 1 ? "hole gap" : "hole", cell);
}

/** @type {(cell: number) => void} */
export function shake(cell) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    pieces.get(cell)?.animate(SHAKE, { duration: 220, pseudoElement: "::before" });
  }
}
