// The pack being edited: kept in storage, with undo.

import { isPicture, isSame, MAX_LEVELS } from "./level.js";
import { isUnsaved, latestThatFit, load, readInTab, tryWrite, write, writeInTab } from "./storage.js";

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
const withNewId = (level) => ({ ...level, id: Math.random().toString(36) });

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

/** An edit that `continues` the last one is undone with it. Throws if the pack would grow too long. @type {(change: Partial<Draft>, continues?: boolean) => void} */
export function storeDraft(change, continues = false) {
  const before = currentDraft();
  const after = { ...before, ...change };
  if (after.levels.length > Math.max(MAX_LEVELS, before.levels.length)) throw new Error(`a pack holds at most ${MAX_LEVELS} levels`);
  if (!continues) past.push(before);
  save(after);
}

/** In a full storage, the oldest removals make room. @type {(draft: Draft) => void} */
function save(draft) {
  keepShowing(draft.levels[draft.index]);
  for (let kept = draft.removed.length; kept > 0; kept = Math.floor(kept / 2)) {
    if (tryWrite(DRAFT_KEY, JSON.stringify({ ...draft, removed: draft.removed.slice(-kept) }))) return;
  }
  write(DRAFT_KEY, JSON.stringify(draft));
}

/** Keeps this tab on its level, whatever the others pick, move or remove. @type {(level: DraftLevel) => void} */
export const keepShowing = ({ id }) => writeInTab(SHOWN_KEY, id);

/** A pack that is only the untouched sample makes way for real levels. @type {(levels: DraftLevel[]) => DraftLevel[]} */
export const withoutSample = (levels) => (levels.length === 1 && isSame(levels[0], SAMPLE) ? [] : levels);

/** Adds levels after those that are `kept`, and shows the first of them. @type {(added: TitledLevel[], kept?: DraftLevel[]) => void} */
export function addLevels(added, kept = currentDraft().levels) {
  storeDraft({ levels: [...kept, ...added.map(withNewId)], index: kept.length });
}

/** Adds the levels of a link that the pack lacks, shows the one at `index` of them, and says how many were added. @type {(linked: TitledLevel[], index: number) => number} */
export function addMissingLevels(linked, index) {
  const before = currentDraft().levels;
  const unmatched = [...before];
  const own = linked.map((level) => {
    const place = unmatched.findIndex((other) => isSame(level, other));
    return place < 0 ? withNewId(level) : unmatched.splice(place, 1)[0];
  });
  const added = own.filter((level) => !before.includes(level));
  const levels = [...(added.length === own.length ? withoutSample(before) : before), ...added];
  storeDraft({ levels, index: levels.indexOf(own[index] ?? own[0]) }, added.length === 0);
  return added.length;
}

/** Takes `count` levels out of the pack, and keeps them to be restored. @type {(first: number, count: number) => void} */
export function removeLevels(first, count) {
  const { levels, removed } = currentDraft();
  const left = levels.toSpliced(first, count);
  const removal = { levels: levels.slice(first, first + count), place: first, wasAll: left.length === 0 };
  // An untouched sample is no one's work, and must not push out what is.
  const isWork = removal.levels.some((level) => !isSame(level, SAMPLE));
  const kept = isWork ? latestThatFit([...removed, removal], REMOVED_CHARS) : removed;
  storeDraft({ levels: removal.wasAll ? [withNewId(SAMPLE)] : left, index: Math.max(0, first - 1), removed: kept });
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
  if (draft) save(draft);
}

/** Takes note of what another tab has stored. Picking a level is no edit. @type {(event: StorageEvent) => void} */
export function followOtherTab({ oldValue, newValue }) {
  const [before, after] = [oldValue, newValue].map((text) => text?.replace(/"index":\d+/, ""));
  if (before === after) return;
  // Undoing would now wipe out its edit.
  past.length = 0;
  if (isUnsaved(DRAFT_KEY) && newValue) keepBoth(oldValue ? decode(JSON.parse(oldValue)).levels : [], decode(JSON.parse(newValue)).levels);
}

/** Brings another tab's edits into this tab's unsaved pack. A level that both have changed is kept twice. @type {(before: DraftLevel[], after: DraftLevel[]) => void} */
function keepBoth(before, after) {
  const draft = currentDraft();
  const levels = new Map(draft.levels.map((level) => [level.id, level]));
  for (const theirs of after) {
    const [old, ours] = [before.find(({ id }) => id === theirs.id), levels.get(theirs.id)];
    if (isSame(theirs, old) || isSame(theirs, ours)) continue;
    const id = !ours || isSame(ours, old) ? theirs.id : `${theirs.id}+`;
    levels.set(id, { ...theirs, id });
  }
  save({ ...draft, levels: [...levels.values()] });
}
