// The pack being edited: kept in storage, with undo.

import { MAX_SIDE } from "./level.js";
import { latestThatFit, load, readInTab, tryWrite, write, writeInTab } from "./storage.js";

/** @import { TitledLevel } from "./level.js" */

/**
 * @typedef {object} DraftLevel
 * @property {string} id Stays the same through edits, wherever the level is in the pack.
 * @property {string} title
 * @property {string} text It may be unfinished.
 * @property {string} [uncropped] The text with what was resized away.
 */

/**
 * @typedef {object} Removal
 * @property {DraftLevel[]} levels
 * @property {number} place The index that the first of them had.
 * @property {boolean} wasAll Whether the sample level took their place.
 */

/**
 * @typedef {object} Draft
 * @property {DraftLevel[]} levels
 * @property {number} index That of the level on show.
 * @property {Removal[]} removed Latest last.
 */

export const DRAFT_KEY = "huarong.draft";
const SHOWN_KEY = "huarong.draft.index";
/** A twentieth of what browsers store for a site. */
const REMOVED_CHARS = 250_000;
export const SAMPLE = { title: "", text: "_.....\n.S.#..\n......\n..#...\n...#..\n.....T\n" };

/** @type {Draft[]} */
const past = [];

/** @type {(level: TitledLevel) => DraftLevel} */
export const withNewId = (level) => ({ ...level, id: Math.random().toString(36) });

/** @type {(text: unknown) => boolean} */
function isPicture(text) {
  if (typeof text !== "string" || !/^([#._ST*+]+\n)+$/.test(text)) return false;
  const rows = text.trim().split("\n");
  return Math.max(rows.length, rows[0].length) <= MAX_SIDE && rows.every((row) => row.length === rows[0].length);
}

/**
 * @param {unknown} levels
 * @returns {levels is DraftLevel[]}
 */
function isPack(levels) {
  return Array.isArray(levels) && levels.every(({ title, text, uncropped }) => typeof title === "string" && isPicture(text) && isPicture(uncropped ?? text));
}

/** Older drafts have no ids, and a removal there is only its levels. @type {(stored: Record<string, unknown>) => Draft} */
function decode({ levels, index, removed }) {
  if (!isPack(levels) || !levels[Number(index)]) throw new Error("it is not a pack");
  /** @type {Removal[]} */
  const removals = [];
  for (const removal of Array.isArray(removed) ? removed : []) {
    if (isPack(removal)) removals.push({ levels: removal.map((level, place) => ({ ...level, id: `${removals.length}.${place}` })), place: levels.length, wasAll: false });
    else if (isPack(removal?.levels)) removals.push(removal);
  }
  return { levels: levels.map((level, place) => ({ ...level, id: level.id ?? String(place) })), index: Number(index), removed: removals };
}

/** Read afresh each time, so that an edit builds on those made in other tabs. @returns {Draft} */
export function currentDraft() {
  const draft = load(DRAFT_KEY, "The pack in the editor", decode) ?? decode({ levels: [SAMPLE], index: 0 });
  const shown = readInTab(SHOWN_KEY);
  const own = draft.levels.findIndex(({ id }) => id === shown);
  return own < 0 ? draft : { ...draft, index: own };
}

/** An edit that `continues` the last one is undone with it. @type {(change: Partial<Draft>, continues?: boolean) => void} */
export function storeDraft(change, continues = false) {
  const before = currentDraft();
  const after = { ...before, ...change };
  if (!continues) past.push(before);
  save(after);
  keepShowing(after.levels[after.index]);
}

/** In a full storage, the oldest removals make room. @type {(draft: Draft) => void} */
function save(draft) {
  for (let kept = draft.removed.length; kept > 0; kept = Math.floor(kept / 2)) {
    if (tryWrite(DRAFT_KEY, JSON.stringify({ ...draft, removed: draft.removed.slice(-kept) }))) return;
  }
  write(DRAFT_KEY, JSON.stringify(draft));
}

/** Keeps this tab on its level, whatever the others pick, move or remove. @type {(level: DraftLevel) => void} */
export const keepShowing = ({ id }) => writeInTab(SHOWN_KEY, id);

/** A pack that is only the untouched sample makes way for real levels. @type {(levels: DraftLevel[]) => DraftLevel[]} */
export function withoutSample(levels) {
  const isSample = levels.length === 1 && levels[0].title === SAMPLE.title && levels[0].text === SAMPLE.text;
  return isSample ? [] : levels;
}

/** Takes `count` levels out of the pack, and keeps them to be restored. @type {(first: number, count: number) => void} */
export function removeLevels(first, count) {
  const { levels, removed } = currentDraft();
  const left = levels.toSpliced(first, count);
  const removal = { levels: levels.slice(first, first + count), place: first, wasAll: left.length === 0 };
  storeDraft({ levels: removal.wasAll ? [withNewId(SAMPLE)] : left, index: Math.max(0, first - 1), removed: latestThatFit([...removed, removal], REMOVED_CHARS) });
}

/** Puts the levels last removed back where they were. @returns {void} */
export function restoreLevels() {
  const { levels, removed } = currentDraft();
  const removal = removed.at(-1);
  if (!removal) return;
  const kept = removal.wasAll ? withoutSample(levels) : levels;
  const index = Math.min(removal.place, kept.length);
  storeDraft({ levels: kept.toSpliced(index, 0, ...removal.levels), index, removed: removed.slice(0, -1) });
}

/** Swaps the level on show with the one before or after it. @type {(offset: -1 | 1) => void} */
export function moveLevel(offset) {
  const { levels, index } = currentDraft();
  const other = index + offset;
  if (levels[other]) storeDraft({ levels: levels.with(index, levels[other]).with(other, levels[index]), index: other });
}

/** Edits are forgotten with the page. @type {() => boolean} */
export const canUndo = () => past.length > 0;

/** @returns {void} */
export function undo() {
  const draft = past.pop();
  if (draft) storeDraft(draft, true);
}

/** After another tab's edit, undoing would wipe it out. Picking a level is no edit. @type {(event: StorageEvent) => void} */
export function forgetPast({ oldValue, newValue }) {
  const [before, after] = [oldValue, newValue].map((text) => text?.replace(/"index":\d+/, ""));
  if (before !== after) past.length = 0;
}
