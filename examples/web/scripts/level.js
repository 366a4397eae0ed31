// A level as cells, to and from the text that the crate writes.

/**
 * @typedef {"wall" | "tile" | "empty" | "chosen"} Content
 * @typedef {{ content: Content, isTarget: boolean }} Cell
 * @typedef {{ rows: number, cols: number, cells: Cell[] }} Level
 * @typedef {{ title: string, text: string }} TitledLevel
 */

/** Beyond this, cells are too small to touch. */
export const MAX_SIDE = 40;

/** The most that a pack in the editor or in a link holds. */
export const MAX_LEVELS = 1000;

/** The symbol of each content: off a target, and on one. @type {Record<Content, string>} */
const SYMBOLS = { wall: "##", tile: ".T", empty: "_+", chosen: "S*" };
const CONTENTS = /** @type {Content[]} */ (Object.keys(SYMBOLS));

/** Whether `text` is a level as this page writes one, finished or not. @type {(text: unknown) => boolean} */
export function isPicture(text) {
  if (typeof text !== "string" || !/^([#._ST*+]+\n)+$/.test(text)) return false;
  const rows = text.trim().split("\n");
  return Math.max(rows.length, rows[0].length) <= MAX_SIDE && rows.every((row) => row.length === rows[0].length);
}

/** A title as text and links keep it. @type {(title: string) => string} */
export const tidyTitle = (title) => title.replace(/[\0\n\r\x85\u2028\u2029]/g, " ").trim();

/** @type {(one: TitledLevel, other: TitledLevel | undefined) => boolean} */
export const isSame = (one, other) => one.text === other?.text && tidyTitle(one.title) === tidyTitle(other.title);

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
