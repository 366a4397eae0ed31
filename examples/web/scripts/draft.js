// The pack being edited: kept in storage, with undo.

import { MAX_SIDE } from "./level.js";
import { load, write } from "./storage.js";

/**
 * Its levels may be unfinished. `index` is that of the one on show.
 * @typedef {{ levels: import("./level.js").TitledLevel[], index: number }} Draft
 */

export const DRAFT_KEY = "huarong.draft";
export const NEW_LEVEL = { title: "", text: "_.....\n.S.#..\n......\n..#...\n...#..\n.....T\n" };

/** @type {Draft[]} */
const past = [];

/** @type {(level: { title?: unknown, text?: unknown }) => boolean} */
function isLevel({ title, text }) {
  if (typeof title !== "string" || typeof text !== "string" || !/^([#._ST*+]+\n)+$/.test(text)) return false;
  const rows = text.trim().split("\n");
  return Math.max(rows.length, rows[0].length) <= MAX_SIDE && rows.every((row) => row.length === rows[0].length);
}

/** Read afresh each time, so that an edit builds on those made in other tabs. @returns {Draft} */
export function currentDraft() {
  const stored = load(DRAFT_KEY, "The pack in the editor", ({ levels, index }) => {
    if (!Array.isArray(levels) || !levels.every(isLevel) || !levels[Number(index)]) throw new Error("it is not a pack");
    return { levels, index: Number(index) };
  });
  return stored ?? { levels: [NEW_LEVEL], index: 0 };
}

/** An edit that `continues` the last one is undone with it. @type {(draft: Draft, continues?: boolean) => void} */
export function storeDraft(draft, continues = false) {
  if (!continues) past.push(currentDraft());
  write(DRAFT_KEY, JSON.stringify(draft));
}

/** @type {() => boolean} */
export const canUndo = () => past.length > 0;

/** @returns {void} */
export function undo() {
  const draft = past.pop();
  if (draft) storeDraft(draft, true);
}

/** After another tab's edit, undoing would wipe it out. @returns {void} */
export function forgetPast() {
  past.length = 0;
}
