// Packs of levels as text and as links.

import { fault, readPack, writeLevel } from "../pkg/huarong_web.js";
import { MAX_SIDE, missingPiece, parseLevel } from "./level.js";

/**
 * @import { TitledLevel } from "./level.js"
 * @typedef {"play" | "edit"} Verb
 */

const MAX_LEVELS = 1000;
/** Firefox opens no longer address. */
const MAX_LINK_CHARS = 1_000_000;

/** Throws an error that names the line or the level at fault. @type {(text: string) => TitledLevel[]} */
export function readLevels(text) {
  const levels = readPack(text);
  if (levels.length > MAX_LEVELS) throw new Error(`the pack has over ${MAX_LEVELS} levels`);
  return levels.map(({ title, text }, index) => {
    const { rows, cols } = parseLevel(text);
    if (Math.max(rows, cols) <= MAX_SIDE) return { title, text };
    throw new Error(`level ${index + 1} is ${rows}×${cols}, and this page takes up to ${MAX_SIDE}×${MAX_SIDE}`);
  });
}

/** @type {(level: TitledLevel) => string | undefined} */
export function whyUnfinished({ text }) {
  const missing = missingPiece(parseLevel(text));
  return missing && `still needs ${missing}`;
}

/** @type {(level: TitledLevel) => string | undefined} */
export const whyUnplayable = (level) => whyUnfinished(level) ?? (fault(level.text) && "has no solution");

/** Names each level of `pack` that has an `objection`. @type {(pack: TitledLevel[], objection?: typeof whyUnfinished) => string} */
export const leftOut = (pack, objection = whyUnplayable) =>
  pack.map(objection).flatMap((why, index) => (why ? `Level ${index + 1} of the pack ${why}, and is left out.` : [])).join(" ");

/** They must be finished. @type {(levels: TitledLevel[]) => string} */
export const writeLevels = (levels) => levels.map(({ title, text }) => writeLevel(title, text)).join("");

/** The address that plays or edits a pack, at level `number`. @type {(text: string, number: number, verb?: Verb) => string} */
export const writeLink = (text, number, verb = "play") =>
  new URL(`#${new URLSearchParams({ [verb]: text, level: String(number) })}`, location.href).href;

/** The link that plays `levels`. Throws if it would not open. @type {(levels: TitledLevel[], number: number) => string} */
export function linkTo(levels, number) {
  if (levels.length > MAX_LEVELS) throw new Error(`a link holds at most ${MAX_LEVELS} levels, and the pack has ${levels.length}`);
  const link = writeLink(writeLevels(levels), number);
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
