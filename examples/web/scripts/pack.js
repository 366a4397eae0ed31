// Packs of levels as text and as links.

import { fault, readPack, writeLevel } from "../pkg/huarong_web.js";
import { MAX_SIDE, missingPiece, parseLevel } from "./level.js";

/**
 * @import { TitledLevel } from "./level.js"
 * @typedef {"play" | "edit"} Verb
 */

const MAX_LEVELS = 1000;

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

/** Names each level of `pack` that cannot be played. @type {(pack: TitledLevel[]) => string} */
export const leftOut = (pack) =>
  pack.map(whyUnplayable).flatMap((why, index) => (why ? `Level ${index + 1} of the pack ${why}, and is left out.` : [])).join(" ");

/** Throws if a level has an `objection`. @type {(levels: TitledLevel[], objection?: typeof whyUnfinished) => string} */
export function writeLevels(levels, objection = whyUnfinished) {
  const texts = levels.map((level, index) => {
    const why = objection(level);
    if (why) throw new Error(`${levels.length > 1 ? `level ${index + 1}` : "the level"} ${why}`);
    return writeLevel(level.title, level.text);
  });
  return texts.join("");
}

/** The address that plays or edits a pack, at level `number`. @type {(text: string, number: number, verb?: Verb) => string} */
export const writeLink = (text, number, verb = "play") =>
  new URL(`#${new URLSearchParams({ [verb]: text, level: String(number) })}`, location.href).href;

/** `undefined` if `address` is no such link. @type {(address: string) => { verb: Verb, text: string, number: number } | undefined} */
export function readLink(address) {
  const fields = new URLSearchParams(/^\s*https?:\S*?#((?:play|edit)=\S*)\s*$/.exec(address)?.[1]);
  const verb = fields.has("edit") ? "edit" : "play";
  const text = fields.get(verb);
  return text === null ? undefined : { verb, text, number: Number(fields.get("level")) };
}
