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

/** Reads what `writeLevels` writes, or any pack that the crate reads. Throws an error that names the line or the level at fault. @type {(text: string) => TitledLevel[]} */
export function readLevels(text) {
  const parts = `${text.replaceAll("\r\n", "\n").trim()}\n`.split(/^(?=;)/m);
  const written = parts.map((part) => ({ title: /^;(.*)/.exec(part)?.[1].trim() ?? "", text: part.replace(/^;.*\n/, "") }));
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

/** The levels of a pack's text, or of every link among some words. @type {(words: string) => TitledLevel[]} */
export function readPasted(words) {
  if (!readLink(words) || /^\s*;/m.test(words)) return readLevels(words);
  const links = words.split(/(?=https?:)/).map(readLink);
  return links.flatMap((link) => (link ? readLevels(link.text) : []));
}
