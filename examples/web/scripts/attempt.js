// One level being played: its game, kept saved and planned.

import { WebGame } from "../pkg/huarong_web.js";
import { Planner } from "./planner.js";
import { awardStars, bestPar, loadSave, notePar, saveStamp, storeSave } from "./progress.js";

export class Attempt {
  /** Whether par and the hint are as good as they will get. */
  isPlanned = false;
  #planner = new Planner();
  /** @type {(() => void) | undefined} */
  #whenPlanned;
  /** @type {string} */
  #id;
  /** @type {string | undefined} */
  #stamp;
  /** @type {() => void} */
  #show;

  /**
   * @param {string} id
   * @param {() => string} text The level, if it has no saved game.
   * @param {() => void} show Is called whenever more has been planned.
   */
  constructor(id, text, show) {
    const save = loadSave(id);
    [this.#id, this.#stamp, this.#show] = [id, saveStamp(id), show];
    this.game = save?.game ?? new WebGame(text());
    /** The moves before the first that Solve made, if that can be undone or redone. */
    this.solvedFrom = save?.solvedFrom;
  }

  /** Whether another tab has played this level since. @returns {boolean} */
  get isStale() {
    return saveStamp(this.#id) !== this.#stamp;
  }

  /** Whether Solve made any of the moves that stand. @returns {boolean} */
  get isAssisted() {
    return this.game.moves > (this.solvedFrom ?? Infinity);
  }

  /** The best so far, which a reload does not lose. @returns {number} */
  get par() {
    return Math.min(this.game.par?.moves ?? Infinity, bestPar(this.#id));
  }

  /** @returns {number} */
  get stars() {
    const [{ isWon, moves }, par] = [this.game, this.par];
    if (!isWon || this.isAssisted) return 0;
    return moves <= par ? 3 : moves <= 1.5 * par ? 2 : 1;
  }

  /** Notes who made a new step after so many `moves`. It replaces all that was undone. @type {(moves: number, isBySolve: boolean) => void} */
  credit(moves, isBySolve) {
    if (moves <= (this.solvedFrom ?? Infinity)) this.solvedFrom = isBySolve ? moves : undefined;
  }

  /** Saves the game after any change, and plans from there. @returns {void} */
  record() {
    storeSave(this.#id, this);
    this.#stamp = saveStamp(this.#id);
    this.plan();
  }

  /** @returns {void} */
  plan() {
    this.#planner.start(this.game, (isDone) => {
      this.isPlanned = isDone;
      notePar(this.#id, this.par);
      awardStars(this.#id, this.stars);
      this.#show();
      if (isDone) this.#whenPlanned?.();
    });
  }

  /** Only the latest of these promises settles. @returns {Promise<void>} */
  planned() {
    return new Promise((resolve) => (this.isPlanned ? resolve() : (this.#whenPlanned = resolve)));
  }

  /** Ends its planning, and gives back the memory. @returns {void} */
  close() {
    this.#planner.cancel();
    this.game.free();
  }
}
