// Plans without freezing the page: a slice at a time, between its other tasks.

/** @import { WebGame } from "../pkg/huarong_web.js" */

/** Thinks about one game at a time. */
export class Planner {
  /** @type {number | undefined} */
  #timer;

  /**
   * Calls `report` after each slice, the first of which is at once, until the planning is done or cancelled.
   * @type {(game: WebGame, report: (isDone: boolean) => void) => void}
   */
  start(game, report) {
    this.cancel();
    const isDone = !game.think();
    if (!isDone) this.#timer = setTimeout(() => this.start(game, report));
    report(isDone);
  }

  /** @returns {void} */
  cancel() {
    clearTimeout(this.#timer);
  }
}
