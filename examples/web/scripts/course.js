// The levels on offer: a generated campaign, the pack of a link, or the editor's pack.

import { generateLevel, generateMultiLevel } from "../pkg/huarong_web.js";
import { notify } from "./dom.js";
import { currentDraft, keepShowing } from "./draft.js";
import { MAX_LEVELS } from "./level.js";
import { leftOut, whyUnplayable, writeLevels, writeLink } from "./pack.js";
import { adoptSingleSave, chooseLevel, currentLevel, LAST_LEVEL, levelsReached } from "./progress.js";

/** @import { TitledLevel } from "./level.js" */

/**
 * Levels are numbered from 1.
 * @typedef {object} Course
 * @property {(number: number) => string} [editLink] Opens the levels of a pack in the editor, at this one.
 * @property {{ hash: string, label: string }} exit The way on from the last level.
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
    exit: { hash: "#edit", label: "Make your own" },
    first: currentLevel(prefix),
    length: LAST_LEVEL,
    reached: () => levelsReached(prefix),
    id: (number) => prefix + number,
    title: () => "",
    text: hasSeveralGaps ? generateMultiLevel : generateLevel,
    remember: (number) => chooseLevel(prefix, number),
  };
}

/**
 * The levels of `pack` that can be played, from the one at index `first`. Throws if there are none.
 * @type {(pack: TitledLevel[], first: number, home: { exit: Course["exit"], editLink: (index: number) => string, remember: (index: number) => void }) => Course}
 */
function packCourse(pack, first, { exit, editLink, remember }) {
  const levels = pack.filter((level) => !whyUnplayable(level));
  if (levels.length === 0) throw new Error("it has no level with a solution");
  if (levels.length < pack.length) notify(leftOut(pack));
  // A board that comes again has a save of its own.
  const ids = levels.map(({ text }, index) => text + (levels.slice(0, index).filter((other) => other.text === text).length || ""));
  return {
    exit,
    editLink: (number) => editLink(pack.indexOf(levels[number - 1])),
    first: Math.max(1, levels.indexOf(pack[first]) + 1),
    length: levels.length,
    reached: () => levels.length,
    id: (number) => ids[number - 1],
    title: (number) => levels[number - 1].title,
    text: (number) => levels[number - 1].text,
    remember: (number) => remember(pack.indexOf(levels[number - 1])),
  };
}

/** A link is a snapshot, which knows nothing of the editor. @type {(pack: TitledLevel[], first: number) => Course} */
export function linkCourse(pack, first) {
  if (pack.length > MAX_LEVELS) throw new Error(`the pack has over ${MAX_LEVELS} levels`);
  if (!pack[first - 1]) notify(`This link asks for level ${first}, which its pack does not have.`);
  const text = writeLevels(pack);
  return packCourse(pack, first - 1, {
    exit: { hash: "#", label: "Play the usual levels" },
    editLink: (index) => writeLink(text, index + 1, "edit"),
    remember: (index) => history.replaceState(null, "", writeLink(text, index + 1)),
  });
}

/** The editor's pack as it is now, at the level on show there. @returns {Course} */
export function editorCourse() {
  const { levels, index } = currentDraft();
  const exit = { hash: "#edit", label: "Back to the editor" };
  return packCourse(levels, index, { exit, editLink: () => exit.hash, remember: (index) => keepShowing(levels[index]) });
}
