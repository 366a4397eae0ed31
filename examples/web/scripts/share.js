// Copying levels out of the editor, and pasting them in.

import { byId, fieldById, messageOf, onSingleClicks, setTexts } from "./dom.js";
import { addLevels, currentDraft, DRAFT_KEY, withoutSample } from "./draft.js";
import { MAX_LEVELS } from "./level.js";
import { leftOut, linkTo, readPasted, whyUnplayable, writeLevels } from "./pack.js";
import { isUnsaved } from "./storage.js";

/** @import { TitledLevel } from "./level.js" */

/** Takes away a copy that may be out of date. @returns {void} */
export function forgetCopy() {
  Object.assign(byId("copied"), { value: "", hidden: true });
  setTexts({ "share-message": "" });
}

/** @type {(text: string) => void} */
function report(text) {
  setTexts({ "share-message": text });
  byId("share-message").scrollIntoView({ block: "nearest" });
}

/** A box shows the text too, since the clipboard may be out of bounds. @type {(text: string, remark?: string) => void} */
function offer(text, remark = "") {
  const box = Object.assign(fieldById("copied"), { value: text, hidden: false });
  box.select();
  report(`Copy it from the box. ${remark}`);
  navigator.clipboard?.writeText(text).then(() => box.value === text && report(`Copied. ${remark}`), () => undefined);
}

/** @returns {TitledLevel[]} */
function levelsToCopy() {
  const { levels, index } = currentDraft();
  return fieldById("scope").value === "pack" ? levels : [levels[index]];
}

/** @returns {void} */
function copyLink() {
  const wanted = levelsToCopy();
  const playable = wanted.filter((level) => !whyUnplayable(level));
  try {
    if (playable.length === 0) throw new Error(`${wanted.length > 1 ? "no level is ready; level 1" : "the level"} ${whyUnplayable(wanted[0])}`);
    offer(linkTo(playable), leftOut(wanted));
  } catch (error) {
    forgetCopy();
    report(`Nothing was copied: ${messageOf(error)}.`);
  }
}

/** @type {(count: number) => string} */
export const sayAdded = (count) => `Added ${count === 1 ? "1 level" : `${count} levels`}.`;

/** The levels that the pack has no room for stay in the box. @type {(show: () => void) => void} */
function paste(show) {
  const [box, kept] = [fieldById("text"), withoutSample(currentDraft().levels)];
  try {
    const levels = readPasted(box.value);
    const left = levels.splice(Math.max(1, MAX_LEVELS - kept.length));
    addLevels(levels, kept);
    show();
    box.value = writeLevels(left);
    report(`${sayAdded(levels.length)}${left.length > 0 ? ` A pack holds at most ${MAX_LEVELS}, so the rest stay in the box.` : ""}`);
  } catch (error) {
    report(`Nothing was added: ${messageOf(error)}`);
  }
}

/** Calls `show` when the pack has changed. @type {(show: () => void) => void} */
export function watchSharing(show) {
  byId("scope").addEventListener("change", forgetCopy);
  addEventListener("beforeunload", (event) => isUnsaved(DRAFT_KEY) && event.preventDefault());
  onSingleClicks({
    rescue: () => offer(writeLevels(currentDraft().levels)),
    "copy-text": () => offer(writeLevels(levelsToCopy())),
    "copy-link": copyLink,
    paste: () => paste(show),
  });
}
