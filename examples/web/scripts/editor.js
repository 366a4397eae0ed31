// The editor: what each tool, field and button does to the pack.

import { hardest, surpriseLevel } from "../pkg/huarong_web.js";
import { noteLink } from "./adopt.js";
import { analyse } from "./analysis.js";
import { watchUndoKeys } from "./controls.js";
import { byId, fieldById, messageOf, notify, onSingleClicks, setOptions, setTexts, setUsable } from "./dom.js";
import { canUndo, currentDraft, DRAFT_KEY, forgetPast, keepShowing, moveLevel, removeLevels, restoreLevels } from "./draft.js";
import { SAMPLE, storeDraft, undo, withNewId, withoutSample } from "./draft.js";
import { watchGrid } from "./grid.js";
import { cellsWith, MAX_SIDE, parseLevel, printLevel } from "./level.js";
import { leftOut, linkTo, whyUnplayable } from "./pack.js";
import { forgetCopy, watchSharing } from "./share.js";
import { beginStroke, resize, uncrop, wallsOf } from "./tools.js";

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

/** @type {(added: TitledLevel[], kept?: import("./draft.js").DraftLevel[]) => void} */
function addLevels(added, kept = currentDraft().levels) {
  storeDraft({ levels: [...kept, ...added.map(withNewId)], index: kept.length });
  openEditor();
}

/** @type {import("./tools.js").Stroke} */
let stroke;
watchGrid((cells, isFirst) => {
  const { value } = /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked"));
  let level = currentLevel();
  if (isFirst) {
    stroke = beginStroke(/** @type {import("./tools.js").Tool} */ (value), level, cells[0]);
    level = stroke.begun;
  } else {
    for (const index of cells) level = stroke.extend(level, index);
  }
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
  const link = linkTo(playable, playable.indexOf(levels[index]) + 1);
  noteLink(playable, playable);
  if (playable.length < levels.length) addEventListener("hashchange", () => notify(leftOut(levels)), { once: true });
  location.href = link;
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
  add: () => addLevels([SAMPLE]),
  remove: thenShow(() => removeLevels(currentDraft().index, 1)),
  clear: thenShow(() => removeLevels(0, Infinity)),
  restore: thenShow(restoreLevels),
  hardest: orSayWhyNot(findHardest),
  generate: orSayWhyNot(generate),
  try: orSayWhyNot(play),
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
watchSharing((pasted) => addLevels(pasted, withoutSample(currentDraft().levels)));

addEventListener("storage", (event) => {
  if (event.key !== DRAFT_KEY) return;
  forgetPast(event);
  if (!byId("editor").hidden) openEditor();
});
