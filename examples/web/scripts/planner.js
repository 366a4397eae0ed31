// Plans without freezing the page: at once where that is exact, and otherwise in a worker.

import { plan } from "../pkg/huarong_web.js";

/**
 * @typedef {{ kind: "plan" | "hardest", text: string }} Question
 * @typedef {{ slides: Uint32Array, atLeast: number }} Plan
 */

/** @type {(plan: Plan) => number} */
export const moveCount = ({ slides }) => slides.length / 2;

/** @type {(plan: Plan) => boolean} */
export const isOptimal = (plan) => moveCount(plan) === plan.atLeast;

/** Some plan, or `undefined` if there is none. @type {(text: string) => Plan | undefined} */
export function quickPlan(text) {
  const found = plan(text, true);
  if (!found) return undefined;
  const { slides, atLeast } = found;
  found.free();
  return { slides, atLeast };
}

/** Works on one question at a time. A new one replaces the last, whose promise then never settles. */
export class Planner {
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;

  /** Improves on `quick`, the quick plan of `text`. @type {(text: string, quick: Plan) => Promise<Plan>} */
  async bestPlan(text, quick) {
    this.cancel();
    // If the worker fails, the quick plan is still a plan.
    return isOptimal(quick) ? quick : /** @type {Plan} */ (await this.#ask({ kind: "plan", text }).catch(() => quick));
  }

  /** @type {(walls: string) => Promise<string>} */
  async hardest(walls) {
    return String(await this.#ask({ kind: "hardest", text: walls }));
  }

  /** @returns {void} */
  cancel() {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [undefined, false];
  }

  /** @type {(question: Question) => Promise<unknown>} */
  #ask(question) {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    this.#isBusy = true;
    worker.postMessage(question);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        this.#isBusy = false;
        if (data.error) reject(new Error(data.error));
        else resolve(data.value);
      };
      worker.onerror = () => {
        this.cancel();
        reject(new Error("The planner could not be loaded."));
      };
    });
  }
}
