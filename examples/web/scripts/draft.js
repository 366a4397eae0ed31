// The pack being edited: kept in storage, with undo.

import { MAX_SIDE } from "./level.js";
import { load, readInTab, write, writeInTab } from "./storage.js";

/**
 * Its levels may be unfinished. `index` is that of the one on show. `removed` has the levels of each removal, latest last.
 * @import { TitledLevel } from "./level.js"
 * @typedef {{ levels: TitledLevel[], index: number, removed: TitledLevel[][] }} Draft
 */

export const DRAFT_KEY = "huarong.draft";
const INDEX_KEY = "huarong.draft.index";
export const NEW_LEVEL = { title: "", text: "_.....\n.S.#..\n......\n..#...\n...#..\n.....T\n" };

/** @type {Draft[]} */
const past = [];

/** @type {(text: unknown) => boolean} */
function isPicture(text) {
  if (typeof text !== "string" || !/^([#._ST*+]+\n)+$/.test(text)) return false;
  const rows = text.trim().split("\n");
  return Math.max(rows.length, rows[0].length) <= MAX_SIDE && rows.every((row) => row.length === rows[0].length);
}

/**
 * @param {unknown} levels
 * @returns {levels is TitledLevel[]}
 */
function isPack(levels) {
  return Array.isArray(levels) && levels.every(({ title, text, uncropped }) => typeof title === "string" && isPicture(text) && isPicture(uncropped ?? text));
}

/** Read afresh each time, so that an edit builds on those made in other tabs. @returns {Draft} */
export function currentDraft() {
  const stored = load(DRAFT_KEY, "The pack in the editor", ({ levels, index, removed }) => {
    if (!isPack(levels) || !levels[Number(index)]) throw new Error("it is not a pack");
    return { levels, index: Number(index), removed: Array.isArray(removed) ? removed.filter(isPack) : [] };
  });
  const draft = stored ?? { levels: [NEW_LEVEL], index: 0, removed: [] };
  const own = Number(readInTab(INDEX_KEY));
  return draft.levels[own] ? { ...draft, index: own } : draft;
}

/** An edit that `continues` the last one is undone with it. @type {(change: Partial<Draft>, continues?: boolean) => void} */
export function storeDraft(change, continues = false) {
  const before = currentDraft();
  if (!continues) past.push(before);
  write(DRAFT_KEY, JSON.stringify({ ...before, ...change }));
  keepIndex(change.index ?? before.index);
}

/** Keeps this tab on its level, whichever the others pick. @type {(index: number) => void} */
export const keepIndex = (index) => writeInTab(INDEX_KEY, String(index));

/** Takes `count` levels out of the pack, and keeps them to be restored. @type {(first: number, count: number) => void} */
export function removeLevels(first, count) {
  const { levels, removed } = currentDraft();
  const left = levels.toSpliced(first, count);
  storeDraft({ levels: left.length ? left : [NEW_LEVEL], index: Math.max(0, first - 1), removed: [...removed, levels.slice(first, first + count)] });
}

/** Puts the levels last removed at the end of the pack. @type {(continues?: boolean) => void} */
export function restoreLevels(continues = false) {
  const { levels, removed } = currentDraft();
  if (removed.length) storeDraft({ levels: [...levels, ...removed[removed.length - 1]], index: levels.length, removed: removed.slice(0, -1) }, continues);
}

/** @type {() => boolean} */
export const canUndo = () => past.length > 0 || currentDraft().removed.length > 0;

/** Edits are forgotten with the page, but removals never are. @returns {void} */
export function undo() {
  const draft = past.pop();
  if (draft) storeDraft(draft, true);
  else restoreLevels(true);
}

/** After another tab's edit, undoing would wipe it out. Picking a level is no edit. @type {(event: StorageEvent) => void} */
export function forgetPast({ oldValue, newValue }) {
  const [before, after] = [oldValue, newValue].map((text) => text?.replace(/"index":\d+/, ""));
  if (before !== after) past.length = 0;
}
