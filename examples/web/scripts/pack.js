// Packs of levels as text and as links.

import { fault, readPack } from "../pkg/huarong_web.js";
import { isPicture, MAX_LEVELS, MAX_SIDE, missingPiece, parseLevel, tidyTitle } from "./level.js";

/**
 * @import { TitledLevel } from "./level.js"
 * @typedef {"play" | "edit"} Verb
 */

/** Firefox opens no longer address. */
const MAX_LINK_CHARS = 1_000_000;

/** Levels may be unfinished. @type {(levels: TitledLevel[]) => string} */
export const writeLevels = (levels) => levels.map(({ title, text }) => `${`; ${tidyTitle(title)}`.trim()}\n${text}`).join("");

/** Whether a line is blank, or words that could be no row. @type {(line: string) => boolean} */
function isProse(line) {
  const hasWord = /\p{L}{2}|\p{Lo}/u.test(line.replace(/[st]/gi, ""));
  const hasCells = /(^|\s)[#._*+ST]\s*[#._*+ST](?!\p{L})/u.test(line);
  return line.trim() === "" || (hasWord && !hasCells);
}

/** One title and the rows below it. Blank lines mean nothing, unless they may part two levels. @type {(part: string) => TitledLevel} */
function readPart(part) {
  const blocks = part.replace(/^;.*/, "").trim().split(/\n{2,}/);
  const mayBeSeveral = blocks.filter((block) => /[S*]/.test(block)).length > 1;
  return { title: /^;(.*)/.exec(part)?.[1].trim() ?? "", text: `${blocks.join(mayBeSeveral ? "\n\n" : "\n")}\n` };
}

/** Reads what `writeLevels` writes, as a message may bring it, with a greeting above and below. @type {(text: string) => TitledLevel[]} */
function readWritten(text) {
  const lines = text.split("\n").map((line) => line.trim());
  const firstTitle = lines.findIndex((line) => line.startsWith(";"));
  const start = firstTitle > 0 && lines.slice(0, firstTitle).every(isProse) ? firstTitle : 0;
  const farewell = lines.indexOf("", lines.findLastIndex((line) => line.startsWith(";") || !isProse(line)) + 1);
  return lines.slice(start, farewell < 0 ? undefined : farewell).join("\n").trim().split(/^(?=;)/m).map(readPart);
}

/** Reads what `writeLevels` writes, or any pack that the crate reads. Throws an error that names the line or the level at fault. @type {(text: string) => TitledLevel[]} */
export function readLevels(text) {
  const written = readWritten(text);
  if (written.every((level) => isPicture(level.text))) return written;
  return readPack(text).map(({ title, text }, index) => {
    const { rows, cols } = parseLevel(text);
    if (Math.max(rows, cols) <= MAX_SIDE) return { title, text };
    throw new Error(`level ${index + 1} is ${rows}×${cols}, and this page takes up to ${MAX_SIDE}×${MAX_SIDE}`);
  });
}

/** @type {(level: TitledLevel) => string | undefined} */
export function whyUnplayable({ text }) {
  const missing = missingPiece(parseLevel(text));
  return missing ? `still needs ${missing}` : fault(text) && "has no solution";
}

/** Names each level of `pack` that cannot be played. @type {(pack: TitledLevel[]) => string} */
export const leftOut = (pack) =>
  pack.map(whyUnplayable).flatMap((why, index) => (why ? `Level ${index + 1} of the pack ${why}, and is left out.` : [])).join(" ");

/** The address that plays or edits a pack, at level `number`. @type {(text: string, number: number, verb?: Verb) => string} */
export const writeLink = (text, number, verb = "play") =>
  new URL(`#${new URLSearchParams({ [verb]: text, level: String(number) })}`, location.href).href;

/** The link that plays `levels`. Throws if it would not open. @type {(levels: TitledLevel[]) => string} */
export function linkTo(levels) {
  if (levels.length > MAX_LEVELS) throw new Error(`a link holds at most ${MAX_LEVELS} levels, and the pack has ${levels.length}`);
  const link = writeLink(writeLevels(levels), 1);
  if (link.length > MAX_LINK_CHARS) throw new Error("the pack is too large for a link, which browsers would not open");
  return link;
}

/**
 * `undefined` if `words` are no such link. It may stand in a sentence, or be broken over lines.
 * @type {(words: string) => { verb: Verb, text: string, number: number } | undefined}
 */
export function readLink(words) {
  const query = /^\s*[^;\n]*?https?:\S*?#((?:play|edit)=.*)/s.exec(words)?.[1];
  const fields = new URLSearchParams(query?.replace(/\s/g, ""));
  const verb = fields.has("edit") ? "edit" : "play";
  const text = fields.get(verb);
  return text === null ? undefined : { verb, text, number: parseInt(fields.get("level") ?? "") || 1 };
}

/** Cuts `words` into links, which may be broken over lines, and the text between them. @type {(words: string) => { isLink: boolean, text: string }[]} */
function partLinks(words) {
  const runs = [{ isLink: false, text: "" }];
  for (const [index, line] of words.split(/^/m).entries()) {
    const last = runs[runs.length - 1];
    const isWhole = last.isLink && /&level=\d[^=]*$/.test(last.text.replace(/\s/g, ""));
    const endsLink = /^\s*;/.test(line) || (isWhole && !isProse(line) && !/^\s*\d/.test(line));
    const isLink = /^[^;]*https?:\S*#(play|edit)=/.test(line) || (last.isLink && !endsLink);
    // The line ends keep the line numbers of an error true.
    if (isLink === last.isLink) last.text += line;
    else runs.push({ isLink, text: "\n".repeat(isLink ? 0 : index) + line });
  }
  return runs;
}

/** The levels of a pack's text, and of every link among it. @type {(words: string) => TitledLevel[]} */
export function readPasted(words) {
  const runs = partLinks(words.replaceAll("\r\n", "\n"));
  if (runs.length === 1) return readLevels(words);
  const levels = [];
  for (const { isLink, text } of runs) {
    if (isLink) {
      const links = text.split(/(?=https?:)/).map(readLink);
      levels.push(...links.flatMap((link) => (link ? readLevels(link.text) : [])));
    } else if (/^\s*;/m.test(text) || text.split("\n").some((line) => /[#._*+]/.test(line) && !isProse(line))) {
      levels.push(...readLevels(text));
    }
  }
  return levels;
}
