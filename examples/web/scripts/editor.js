// The editor: what each tool, field and button does to the pack.

import { hardest, surpriseLevel } from "../pkg/huarong_web.js";
import { analyse } from "./analysis.js";
import { watchUndoKeys } from "./controls.js";
import { byId, fieldById, messageOf, notify, onSingleClicks, setOptions, setTexts, setUsable } from "./dom.js";
import { canUndo, currentDraft, DRAFT_KEY, forgetPast, keepIndex, NEW_LEVEL, removeLevels, restoreLevels, storeDraft, undo } from "./draft.js";
import { watchGrid } from "./grid.js";
import { cellsWith, MAX_SIDE, parseLevel, printLevel } from "./level.js";
import { leftOut, whyUnplayable, writeLevels, writeLink } from "./pack.js";
import { watchSharing } from "./share.js";
import { holds, paint, placeChosen, resize, wallsOf } from "./tools.js";

/** @import { Level, TitledLevel } from "./level.js" */

/** @returns {Level} */
function currentLevel() {
  const { levels, index } = currentDraft();
  return parseLevel(levels[index].text);
}

/** @type {(index: number, title: string) => string} */
const label = (index, title) => `${index + 1} ${title}`;

/** @returns {void} */
export function openEditor() {
  const { levels, index, removed } = currentDraft();
  const { rows, cols } = currentLevel();
  keepIndex(index);
  for (const [id, value] of Object.entries({ name: levels[index].title, rows, cols })) fieldById(id).value = String(value);
  setOptions("pack-level", levels.map(({ title }, index) => label(index, title)), index);
  setUsable({ "undo-edit": canUndo(), remove: levels.length > 1, restore: removed.length > 0 });
  setTexts({ "edit-message": "" });
  analyse(levels[index].text);
}

/** Adds the levels of a link that the pack does not have yet. @type {(pack: TitledLevel[]) => void} */
export function adoptLevels(pack) {
  const { levels } = currentDraft();
  const added = pack.filter(({ title, text }) => !levels.some((own) => own.title === title && own.text === text));
  if (added.length > 0) storeDraft({ levels: [...levels, ...added], index: levels.length });
}

/** @type {(change: Partial<TitledLevel>, continues?: boolean) => void} */
function storeChange(change, continues = false) {
  const { levels, index } = currentDraft();
  storeDraft({ levels: levels.with(index, { ...levels[index], ...change }) }, continues);
}

/** @type {(added: TitledLevel[]) => void} */
function addLevels(added) {
  const { levels } = currentDraft();
  storeDraft({ levels: [...levels, ...added], index: levels.length });
  openEditor();
}

/** Whether the stroke puts its piece on or takes it off, which its first cell decides. */
let isOn = true;
watchGrid((cells, isFirst) => {
  const { value } = /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked"));
  const tool = /** @type {import("./tools.js").Tool} */ (value === "order" ? "chosen" : value);
  let level = currentLevel();
  if (isFirst) isOn = !holds(level.cells[cells[0]], tool);
  for (const index of cells) level = value === "chosen" ? placeChosen(level, index) : paint(level, index, tool, isOn);
  storeChange({ text: printLevel(level) }, !isFirst);
  openEditor();
});

/** @type {(level: Level) => number[]} */
const countPieces = (level) => [cellsWith(level, "empty"), level.cells.filter((cell) => cell.isTarget), cellsWith(level, "chosen")].map((all) => all.length);

/** @returns {void} */
function findHardest() {
  const level = currentLevel();
  const text = hardest(printLevel(wallsOf(level)));
  if (Math.max(...countPieces(level)) <= 1) {
    storeChange({ text });
    return openEditor();
  }
  addLevels([{ title: "", text }]);
  setTexts({ "edit-message": "The hardest setup has one red tile, one empty cell and one target, so it was added as a new level." });
}

/** @returns {void} */
function generate() {
  const level = currentLevel();
  const [empties, targets] = countPieces(level).map((count) => Math.max(1, count));
  addLevels([{ title: "", text: surpriseLevel(Math.floor(Math.random() * 2 ** 32), level.rows, level.cols, empties, targets) }]);
}

/** @returns {void} */
function play() {
  const { levels, index } = currentDraft();
  const playable = levels.filter((level) => !whyUnplayable(level));
  if (playable.length < levels.length) addEventListener("hashchange", () => notify(leftOut(levels)), { once: true });
  location.href = writeLink(writeLevels(playable), playable.indexOf(levels[index]) + 1);
}

/** @type {(action: () => void) => () => void} */
const thenShow = (action) => () => {
  action();
  openEditor();
};

/** @type {(action: () => void) => () => void} */
const orSayWhyNot = (action) => () => {
  try {
    action();
  } catch (error) {
    setTexts({ "edit-message": `That cannot be done: ${messageOf(error)}.` });
  }
};

onSingleClicks({
  add: () => addLevels([NEW_LEVEL]),
  remove: thenShow(() => removeLevels(currentDraft().index, 1)),
  clear: thenShow(() => removeLevels(0, Infinity)),
  restore: thenShow(restoreLevels),
  hardest: orSayWhyNot(findHardest),
  generate: orSayWhyNot(generate),
  try: play,
});
byId("undo-edit").addEventListener("click", thenShow(undo));
watchUndoKeys(byId("editor"), byId("undo-edit"));

/** @type {(id: string, old: number) => number} */
const sideIn = (id, old) => Math.min(MAX_SIDE, Math.max(1, Math.round(fieldById(id).valueAsNumber) || old));

/** What is cropped away is kept, and comes back if the level grows again. @returns {void} */
function changeSize() {
  const [{ levels, index }, level] = [currentDraft(), currentLevel()];
  const beneath = parseLevel(levels[index].uncropped ?? levels[index].text);
  const whole = resize(level, Math.max(level.rows, beneath.rows), Math.max(level.cols, beneath.cols), beneath);
  storeChange({ text: printLevel(resize(whole, sideIn("rows", level.rows), sideIn("cols", level.cols))), uncropped: printLevel(whole) });
}
for (const id of ["rows", "cols"]) {
  fieldById(id).max = String(MAX_SIDE);
  byId(id).addEventListener("change", thenShow(changeSize));
}

/** All that is typed in one visit to the title is one undo step. */
let hasTyped = false;
byId("name").addEventListener("focus", () => (hasTyped = false));
byId("name").addEventListener("input", () => {
  const [list, title] = [/** @type {HTMLSelectElement} */ (byId("pack-level")), fieldById("name").value];
  storeChange({ title }, hasTyped);
  hasTyped = true;
  list.options[list.selectedIndex].text = label(list.selectedIndex, title);
  setUsable({ "undo-edit": true });
});
byId("pack-level").addEventListener("change", thenShow(() => storeDraft({ index: Number(fieldById("pack-level").value) }, true)));
byId("heat").addEventListener("change", openEditor);
watchSharing(addLevels);

addEventListener("storage", (event) => {
  if (event.key !== DRAFT_KEY) return;
  forgetPast(event);
  if (!byId("editor").hidden) openEditor();
});
