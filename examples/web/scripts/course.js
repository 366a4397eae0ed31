// The levels on offer: a generated campaign, or a pack.

import { generateLevel, generateMultiLevel } from "../pkg/huarong_web.js";
import { notify } from "./dom.js";
import { leftOut, whyUnplayable, writeLevels, writeLink } from "./pack.js";
import { adoptSingleSave, chooseLevel, currentLevel, LAST_LEVEL, levelsReached } from "./progress.js";

/** @import { TitledLevel } from "./level.js" */

/**
 * Levels are numbered from 1.
 * @typedef {object} Course
 * @property {(number: number) => string} [editLink] Opens the levels of a link in the editor, at this one.
 * @property {number} first The level to open.
 * @property {number} length
 * @property {() => number} reached The levels up to this one can be picked.
 * @property {(number: number) => string} id Names the level's save and stars.
 * @property {(number: number) => string} title
 * @property {(number: number) => string} text
 * @property {(number: number) => void} remember Makes it the level that a reload opens.
 */

/** @type {(hasSeveralGaps: boolean) => Course} */
export function campaign(hasSeveralGaps) {
  adoptSingleSave();
  const prefix = hasSeveralGaps ? "several." : "";
  return {
    first: currentLevel(prefix),
    length: LAST_LEVEL,
    reached: () => levelsReached(prefix),
    id: (number) => prefix + number,
    title: () => "",
    text: hasSeveralGaps ? generateMultiLevel : generateLevel,
    remember: (number) => chooseLevel(prefix, number),
  };
}

/** Throws if no level has a solution. @type {(pack: TitledLevel[], first: number) => Course} */
export function packCourse(pack, first) {
  const levels = pack.filter((level) => !whyUnplayable(level));
  if (levels.length === 0) throw new Error("it has no level with a solution");
  if (levels.length < pack.length) notify(leftOut(pack));
  if (!pack[first - 1]) notify(`This link asks for level ${first}, which its pack does not have.`);
  // A board that comes again has a save of its own.
  const ids = levels.map(({ text }, index) => text + (levels.slice(0, index).filter((other) => other.text === text).length || ""));
  const packText = writeLevels(pack);
  /** @type {(number: number) => number} */
  const placeInPack = (number) => pack.indexOf(levels[number - 1]) + 1;
  return {
    editLink: (number) => writeLink(packText, placeInPack(number), "edit"),
    first: Math.max(1, levels.indexOf(pack[first - 1]) + 1),
    length: levels.length,
    reached: () => levels.length,
    id: (number) => ids[number - 1],
    title: (number) => levels[number - 1].title,
    text: (number) => levels[number - 1].text,
    remember: (number) => history.replaceState(null, "", writeLink(packText, placeInPack(number))),
  };
}
