// The player's saved games and stars. Each has a key of its own, so that tabs do not undo each other.

import { WebGame } from "../pkg/huarong_web.js";
import { load, read, readInTab, write, writeInTab } from "./storage.js";

/** @typedef {{ game: WebGame, solvedFrom: number | undefined }} Save */

export const LAST_LEVEL = 20_000;

/** The first release kept `{ level, game }` here. It is read, and never written. */
const SINGLE_SAVE_KEY = "huarong";

/** @type {(id: string) => string} */
const saveKey = (id) => `huarong.game.${id}`;

/** @type {(text: string | undefined, least: number, most: number) => number} */
function numberIn(text, least, most) {
  const number = Number(text);
  return Number.isInteger(number) && number >= least && number <= most ? number : least;
}

/** @type {(id: string) => Save | undefined} */
export const loadSave = (id) =>
  load(saveKey(id), "The saved game of this level", (stored) => ({
    game: WebGame.load(String(stored.game)),
    // Older saves say only whether Solve was used.
    solvedFrom: typeof stored.solvedFrom === "number" ? stored.solvedFrom : stored.isAssisted === true ? 0 : undefined,
  }));

/** @type {(id: string, save: Save) => void} */
export const storeSave = (id, { game, solvedFrom }) => write(saveKey(id), JSON.stringify({ game: game.save(), solvedFrom }));

/** Changes whenever any tab saves this level. @type {(id: string) => string | undefined} */
export const saveStamp = (id) => read(saveKey(id));

/** The cell of the gap that the arrow keys fill. @type {(id: string) => number} */
export const loadGap = (id) => Number(read(`huarong.gap.${id}`));

/** @type {(id: string, cell: number) => void} */
export const storeGap = (id, cell) => write(`huarong.gap.${id}`, String(cell));

/** @type {(id: string) => number} */
export const bestStars = (id) => numberIn(read(`huarong.stars.${id}`), 0, 3);

/** @type {(id: string, stars: number) => void} */
export function awardStars(id, stars) {
  if (stars > bestStars(id)) write(`huarong.stars.${id}`, String(stars));
}

/** The fewest moves that any planning has found for the level. @type {(id: string) => number} */
export const bestPar = (id) => Number(read(`huarong.par.${id}`)) || Infinity;

/** @type {(id: string, par: number) => void} */
export function notePar(id, par) {
  if (par < bestPar(id)) write(`huarong.par.${id}`, String(par));
}

/** The level that this tab last opened in the campaign with this `prefix`, or else any tab. @type {(prefix: string) => number} */
export function currentLevel(prefix) {
  const key = `huarong.${prefix}current`;
  const number = numberIn(readInTab(key) ?? read(key), 1, LAST_LEVEL);
  writeInTab(key, String(number));
  return number;
}

/** @type {(prefix: string) => number} */
export const levelsReached = (prefix) =>
  Math.max(currentLevel(prefix), numberIn(read(`huarong.${prefix}reached`), 1, LAST_LEVEL));

/** @type {(prefix: string, number: number) => void} */
export function chooseLevel(prefix, number) {
  write(`huarong.${prefix}reached`, String(Math.max(number, levelsReached(prefix))));
  write(`huarong.${prefix}current`, String(number));
  writeInTab(`huarong.${prefix}current`, String(number));
}

/** Takes over the first release's save, unless its level has a newer one. @returns {void} */
export function adoptSingleSave() {
  load(SINGLE_SAVE_KEY, "Your saved game", ({ level, game }) => {
    const number = Number(level);
    if (!Number.isInteger(number) || number < 1 || number > LAST_LEVEL) throw new Error("it names no level");
    if (saveStamp(String(number)) !== undefined) return;
    write(saveKey(String(number)), JSON.stringify({ game }));
    chooseLevel("", number);
  });
}
