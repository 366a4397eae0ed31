// The levels on offer: the generated campaign, or a pack.

import { generateLevel, plan } from "../pkg/huarong_web.js";
import { notify } from "./dom.js";
import { writeLevels, writeLink } from "./pack.js";
import { adoptSingleSave, chooseLevel, currentLevel, LAST_LEVEL, levelsReached } from "./progress.js";

/**
 * Levels are numbered from 1.
 * @typedef {object} Course
 * @property {number} first The level to open.
 * @property {number} length
 * @property {() => number} reached The levels up to this one can be picked.
 * @property {(number: number) => string} id Names the level's save and stars.
 * @property {(number: number) => string} title
 * @property {(number: number) => string} text
 * @property {(number: number) => void} remember Makes it the level that a reload opens.
 */

/** @returns {Course} */
export function campaign() {
  adoptSingleSave();
  return {
    first: currentLevel(),
    length: LAST_LEVEL,
    reached: levelsReached,
    id: String,
    title: () => "",
    text: generateLevel,
    remember: chooseLevel,
  };
}

/** Throws if no level has a solution. @type {(pack: import("./level.js").TitledLevel[], first: number) => Course} */
export function packCourse(pack, first) {
  const levels = pack.filter(({ text }) => plan(text, true));
  if (levels.length === 0) throw new Error("it has no level with a solution");
  for (const [index, level] of pack.entries()) {
    if (!levels.includes(level)) notify(`Level ${index + 1} of the pack has no solution, and is left out.`);
  }
  return {
    first: Math.max(1, levels.indexOf(pack[first - 1]) + 1),
    length: levels.length,
    reached: () => levels.length,
    id: (number) => levels[number - 1].text,
    title: (number) => levels[number - 1].title,
    text: (number) => levels[number - 1].text,
    remember: (number) => history.replaceState(null, "", writeLink(writeLevels(pack), pack.indexOf(levels[number - 1]) + 1)),
  };
}
