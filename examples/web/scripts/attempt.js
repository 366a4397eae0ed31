// One level being played: its game, kept saved, with its par and a plan for hints.

import { WebGame } from "../pkg/huarong_web.js";
import { moveCount, Planner, quickPlan } from "./planner.js";
import { awardStars, loadSave, saveStamp, storeSave } from "./progress.js";

/** @import { Plan } from "./planner.js" */

const [parPlanner, hintPlanner] = [new Planner(), new Planner()];

/** @type {(planner: Planner, text: string) => Promise<Plan>} */
const planFor = (planner, text) => planner.bestPlan(text, /** @type {Plan} */ (quickPlan(text)));

export class Attempt {
  /** The best plan from the opening, once it is known. @type {Plan | undefined} */
  parPlan;
  /** The rest of a plan, kept while the player follows it: fresh ones could lead in circles. @type {Uint32Array | undefined} */
  advice;
  /** @type {string} */
  #id;
  /** @type {string | undefined} */
  #stamp;

  /**
   * @param {string} id
   * @param {() => string} text The level, if it has no saved game.
   */
  constructor(id, text) {
    const save = loadSave(id);
    [this.#id, this.#stamp] = [id, saveStamp(id)];
    this.game = save?.game ?? new WebGame(text());
    /** Whether Solve made any of the moves that can be undone or redone. */
    this.isAssisted = save?.isAssisted ?? false;
    /** Settles when par is known. */
    this.rated = planFor(parPlanner, this.game.opening()).then((plan) => {
      this.parPlan = plan;
      awardStars(id, this.stars);
    });
  }

  /** Whether another tab has played this level since. @returns {boolean} */
  get isStale() {
    return saveStamp(this.#id) !== this.#stamp;
  }

  /** @returns {number} */
  get stars() {
    if (!this.game.isWon || this.isAssisted || !this.parPlan) return 0;
    const [moves, par] = [this.game.moves, moveCount(this.parPlan)];
    return moves <= par ? 3 : moves <= 1.5 * par ? 2 : 1;
  }

  /** Saves the game after `step`, or after any other change. @type {(step?: Uint32Array) => void} */
  record(step) {
    const { advice } = this;
    this.advice = step?.every((cell, index) => cell === advice?.[index]) ? advice?.subarray(step.length) : undefined;
    hintPlanner.cancel();
    storeSave(this.#id, this);
    this.#stamp = saveStamp(this.#id);
    awardStars(this.#id, this.stars);
  }

  /** The moves to a win, or `undefined` if the position changed meanwhile. @returns {Promise<Uint32Array | undefined>} */
  async advise() {
    const position = this.game.position();
    if (this.advice) return this.advice;
    const isOpening = position === this.game.opening();
    const plan = await (isOpening ? this.rated.then(() => this.parPlan) : planFor(hintPlanner, position));
    if (position !== this.game.position()) return undefined;
    return (this.advice = plan?.slides);
  }
}
