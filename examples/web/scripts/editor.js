// The editor: what each tool, field and button does to the pack.

import { hardest, surpriseLevel } from "../pkg/huarong_web.js";
import { analyse } from "./analysis.js";
import { watchUndoKeys } from "./controls.js";
import { byId, fieldById, messageOf, onSingleClicks, setOptions, setTexts, setUsable } from "./dom.js";
import { addLevels, canUndo, currentDraft, DRAFT_KEY, followOtherTab, keepShowing, moveLevel } from "./draft.js";
import { removeLevels, restoreLevels, SAMPLE, storeDraft, undo } from "./draft.js";
import { watchGrid } from "./grid.js";
import { cellsWith, MAX_SIDE, parseLevel, printLevel } from "./level.js";
import { forgetCopy, watchSharing } from "./share.js";
import { beginDrag, resize, tap, uncrop, wallsOf } from "./tools.js";

/** @import { Level } from "./level.js" */
/** @import { Drag, Tool } from "./tools.js" */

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
  keepShowing(levels[index]);
  for (const [id, value] of Object.entries({ name: levels[index].title, rows, cols })) fieldById(id).value = String(value);
  setOptions("pack-level", levels.map(({ title }, index) => label(index, title)), index);
  setUsable({ "undo-edit": canUndo(), remove: levels.length > 1, restore: removed.length > 0 });
  setUsable({ earlier: index > 0, later: index < levels.length - 1 });
  setTexts({ "edit-message": "" });
  forgetCopy();
  analyse(levels[index].text);
}

/** @type {(change: Partial<import("./draft.js").DraftLevel>, continues?: boolean) => void} */
function storeChange(change, continues = false) {
  const { levels, index } = currentDraft();
  storeDraft({ levels: levels.with(index, { ...levels[index], ...change }) }, continues);
}

/** @type {() => Tool} */
const tool = () => /** @type {Tool} */ (/** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value);

/** @type {(level: Level, continues?: boolean) => void} */
function showChange(level, continues) {
  storeChange({ text: printLevel(level) }, continues);
  openEditor();
}

/** @type {Drag} */
let drag;
watchGrid(
  (cell) => showChange(tap(tool(), currentLevel(), cell)),
  (cells, isFirst) => {
    if (isFirst) drag = beginDrag(tool(), currentLevel(), cells[0]);
    showChange(cells.map(drag)[cells.length - 1], !isFirst);
  },
);

/** @returns {void} */
function generate() {
  const level = currentLevel();
  const [empties, targets] = [cellsWith(level, "empty"), level.cells.filter((cell) => cell.isTarget)].map((all) => Math.max(1, all.length));
  addLevels([{ title: "", text: surpriseLevel(Math.floor(Math.random() * 2 ** 32), level.rows, level.cols, empties, targets) }]);
}

/** Wraps an action, to show the pack after it with a `remark`, or else why it failed. @type {(action: () => void, remark?: string) => () => void} */
const thenShow = (action, remark = "") => () => {
  try {
    action();
    openEditor();
    setTexts({ "edit-message": remark });
  } catch (error) {
    setTexts({ "edit-message": `That cannot be done: ${messageOf(error)}.` });
  }
};

onSingleClicks({
  add: thenShow(() => addLevels([SAMPLE])),
  remove: thenShow(() => removeLevels(currentDraft().index, 1)),
  clear: thenShow(() => removeLevels(0, Infinity)),
  restore: thenShow(restoreLevels),
  hardest: thenShow(() => addLevels([{ title: "", text: hardest(printLevel(wallsOf(currentLevel()))) }]), "The hardest setup was added as a new level."),
  generate: thenShow(generate),
  try: () => (location.hash = "#pack"),
});
byId("earlier").addEventListener("click", thenShow(() => moveLevel(-1)));
byId("later").addEventListener("click", thenShow(() => moveLevel(1)));
byId("undo-edit").addEventListener("click", thenShow(undo));
watchUndoKeys(byId("editor"), byId("undo-edit"));

/** @type {(id: string, old: number) => number} */
const sideIn = (id, old) => Math.min(MAX_SIDE, Math.max(1, Math.round(fieldById(id).valueAsNumber) || old));

/** What is cropped away is kept, and comes back if the level grows again. @returns {void} */
function changeSize() {
  const [{ levels, index }, level] = [currentDraft(), currentLevel()];
  const whole = uncrop(level, parseLevel(levels[index].uncropped ?? levels[index].text));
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
  forgetCopy();
});
byId("pack-level").addEventListener("change", thenShow(() => storeDraft({ index: Number(fieldById("pack-level").value) }, true)));
byId("heat").addEventListener("change", openEditor);
watchSharing(openEditor);

addEventListener("storage", (event) => {
  if (event.key !== DRAFT_KEY) return;
  followOtherTab(event);
  if (!byId("editor").hidden) openEditor();
});
