// A level as cells, to and from the text that the crate writes.

/**
 * @typedef {"wall" | "tile" | "empty" | "chosen"} Content
 * @typedef {{ content: Content, isTarget: boolean }} Cell
 * @typedef {{ rows: number, cols: number, cells: Cell[] }} Level
 * @typedef {{ title: string, text: string }} TitledLevel
 */

/** Beyond this, cells are too small to touch. */
export const MAX_SIDE = 40;

/** The symbol of each content: off a target, and on one. @type {Record<Content, string>} */
const SYMBOLS = { wall: "##", tile: ".T", empty: "_+", chosen: "S*" };
const CONTENTS = /** @type {Content[]} */ (Object.keys(SYMBOLS));

/** @type {(text: string) => Level} */
export function parseLevel(text) {
  const lines = text.trim().split("\n");
  const cells = [...lines.join("")].map((symbol) => {
    const content = CONTENTS.find((content) => SYMBOLS[content].includes(symbol)) ?? "tile";
    return { content, isTarget: SYMBOLS[content].indexOf(symbol) === 1 };
  });
  return { rows: lines.length, cols: lines[0].length, cells };
}

/** @type {(level: Level) => string} */
export function printLevel({ cols, cells }) {
  const symbols = cells.map(({ content, isTarget }) => SYMBOLS[content][Number(isTarget)]);
  return symbols.map((symbol, cell) => ((cell + 1) % cols ? symbol : `${symbol}\n`)).join("");
}

/** @type {(level: Level, content: Content) => number[]} */
export const cellsWith = ({ cells }, content) => cells.flatMap((cell, index) => (cell.content === content ? index : []));

/** What an unfinished level needs next. @type {(level: Level) => string | undefined} */
export function missingPiece(level) {
  if (cellsWith(level, "chosen").length === 0) return "the red tile";
  if (cellsWith(level, "empty").length === 0) return "an empty cell";
  return level.cells.some((cell) => cell.isTarget) ? undefined : "a target";
}
