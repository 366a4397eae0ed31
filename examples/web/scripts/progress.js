// The player's saved games and stars. Each has a key of its own, so that tabs do not undo each other.

import { WebGame } from "../pkg/huarong_web.js";
import { load, read, write } from "./storage.js";

/** @typedef {{ game: WebGame, isAssisted: boolean }} Save */

export const LAST_LEVEL = 20_000;

/** The first release kept `{ level, game }` here. It is read, and never written. */
const SINGLE_SAVE_KEY = "huarong";

/** @type {(id: string) => string} */
const saveKey = (id) => `huarong.game.${id}`;

/** @type {(key: string, least: number, most: number) => number} */
function readNumber(key, least, most) {
  const number = Number(read(key));
  return Number.isInteger(number) && number >= least && number <= most ? number : least;
}

/** @type {(id: string) => Save | undefined} */
export const loadSave = (id) =>
  load(saveKey(id), "The saved game of this level", (stored) => ({
    game: WebGame.load(String(stored.game)),
    isAssisted: stored.isAssisted === true,
  }));

/** @type {(id: string, save: Save) => void} */
export const storeSave = (id, { game, isAssisted }) => write(saveKey(id), JSON.stringify({ game: game.save(), isAssisted }));

/** Changes whenever any tab saves this level. @type {(id: string) => string | undefined} */
export const saveStamp = (id) => read(saveKey(id));

/** @type {(id: string) => number} */
export const bestStars = (id) => readNumber(`huarong.stars.${id}`, 0, 3);

/** @type {(id: string, stars: number) => void} */
export function awardStars(id, stars) {
  if (stars > bestStars(id)) write(`huarong.stars.${id}`, String(stars));
}

/** The level that the player last chose. @type {() => number} */
export const currentLevel = () => readNumber("huarong.current", 1, LAST_LEVEL);

/** @type {() => number} */
export const levelsReached = () => Math.max(currentLevel(), readNumber("huarong.reached", 1, LAST_LEVEL));

/** @type {(number: number) => void} */
export function chooseLevel(number) {
  write("huarong.reached", String(Math.max(number, levelsReached())));
  write("huarong.current", String(number));
}

/** Takes over the first release's save, unless its level has a newer one. @returns {void} */
export function adoptSingleSave() {
  load(SINGLE_SAVE_KEY, "Your saved game", ({ level, game }) => {
    const number = Number(level);
    if (!Number.isInteger(number) || number < 1 || number > LAST_LEVEL) throw new Error("it names no level");
    if (saveStamp(String(number)) !== undefined) return;
    write(saveKey(String(number)), JSON.stringify({ game }));
    chooseLevel(number);
  });
}
