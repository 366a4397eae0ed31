// The editor: what each tool, field and button does to the pack.

import { analyse, planner } from "./analysis.js";
import { byId, fieldById, messageOf, setOptions, setTexts, setUsable } from "./dom.js";
import { canUndo, currentDraft, DRAFT_KEY, forgetPast, NEW_LEVEL, storeDraft, undo } from "./draft.js";
import { watchGrid } from "./grid.js";
import { MAX_SIDE, missingPiece, parseLevel, printLevel } from "./level.js";
import { writeLevels, writeLink } from "./pack.js";
import { watchSharing } from "./share.js";
import { holds, paint, resize, wallsOf } from "./tools.js";

/** @import { Level, TitledLevel } from "./level.js" */

/** @returns {Level} */
function currentLevel() {
  const { levels, index } = currentDraft();
  return parseLevel(levels[index].text);
}

/** @returns {void} */
function showPack() {
  const { levels, index } = currentDraft();
  setOptions("pack-level", levels.map(({ title }, index) => `${index + 1} ${title}`), index);
  setUsable({ "undo-edit": canUndo(), remove: levels.length > 1 });
}

/** @returns {void} */
export function openEditor() {
  const { levels, index } = currentDraft();
  const { rows, cols } = currentLevel();
  for (const [id, value] of Object.entries({ name: levels[index].title, rows, cols })) fieldById(id).value = String(value);
  showPack();
  analyse(levels[index].text);
}

/** @returns {void} */
export function closeEditor() {
  planner.cancel();
}

/** @type {(change: Partial<TitledLevel>, continues: boolean) => void} */
function storeChange(change, continues) {
  const { levels, index } = currentDraft();
  storeDraft({ levels: levels.with(index, { ...levels[index], ...change }), index }, continues);
}

/** @type {(level: Level, continues?: boolean) => void} */
function setLevel(level, continues = false) {
  storeChange({ text: printLevel(level) }, continues);
  openEditor();
}

/** @type {(added: TitledLevel[]) => void} */
function addLevels(added) {
  const { levels } = currentDraft();
  storeDraft({ levels: [...levels, ...added], index: levels.length });
  openEditor();
}

/** Whether the stroke puts its piece on or takes it off, which its first cell decides. */
let isOn = true;
watchGrid((index, isFirst) => {
  const choice = /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked"));
  const [level, tool] = [currentLevel(), /** @type {import("./tools.js").Tool} */ (choice.value)];
  if (isFirst) isOn = !holds(level.cells[index], tool);
  setLevel(paint(level, index, tool, isOn), !isFirst);
});

/** @type {Record<string, () => void>} */
const actions = {
  add: () => addLevels([NEW_LEVEL]),
  remove() {
    const { levels, index } = currentDraft();
    storeDraft({ levels: levels.toSpliced(index, 1), index: Math.max(0, index - 1) });
    openEditor();
  },
  "undo-edit"() {
    undo();
    openEditor();
  },
  hardest() {
    setTexts({ finding: "Searching…" });
    planner.hardest(printLevel(wallsOf(currentLevel()))).then(
      (text) => setLevel(parseLevel(text)),
      (error) => setTexts({ finding: messageOf(error) }),
    );
  },
  try() {
    const { levels, index } = currentDraft();
    const finished = levels.filter(({ text }) => !missingPiece(parseLevel(text)));
    location.href = writeLink(writeLevels(finished), finished.indexOf(levels[index]) + 1);
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

/** @type {(id: string, old: number) => number} */
const sideIn = (id, old) => Math.min(MAX_SIDE, Math.max(1, Math.round(fieldById(id).valueAsNumber) || old));
for (const id of ["rows", "cols"]) {
  fieldById(id).max = String(MAX_SIDE);
  byId(id).addEventListener("change", () => {
    const level = currentLevel();
    setLevel(resize(level, sideIn("rows", level.rows), sideIn("cols", level.cols)));
  });
}
/** All that is typed in one visit to the title is one undo step. */
let hasTyped = false;
byId("name").addEventListener("focus", () => (hasTyped = false));
byId("name").addEventListener("input", () => {
  storeChange({ title: fieldById("name").value }, hasTyped);
  hasTyped = true;
  showPack();
});
byId("pack-level").addEventListener("change", () => {
  storeDraft({ ...currentDraft(), index: Number(fieldById("pack-level").value) }, true);
  openEditor();
});
byId("heat").addEventListener("change", openEditor);
watchSharing(addLevels);

addEventListener("storage", ({ key }) => {
  if (key !== DRAFT_KEY) return;
  forgetPast();
  if (!byId("editor").hidden) openEditor();
});
