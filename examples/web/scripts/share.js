// Copying levels out of the editor, and pasting them in.

import { noteLink } from "./adopt.js";
import { byId, fieldById, messageOf, onSingleClicks, setTexts } from "./dom.js";
import { currentDraft, DRAFT_KEY } from "./draft.js";
import { leftOut, linkTo, readLevels, readLink, whyUnfinished, whyUnplayable, writeLevels } from "./pack.js";
import { isUnsaved } from "./storage.js";

/** What was last copied, until the pack changes. @type {string | undefined} */
let copied;

/** Takes away a copy that may be out of date, but not what the user has put in the box. @returns {void} */
export function forgetCopy() {
  if (fieldById("text").value === copied) fieldById("text").value = "";
  copied = undefined;
  setTexts({ "share-message": "" });
}

/** @type {(text: string) => void} */
function report(text) {
  setTexts({ "share-message": text });
  byId("share-message").scrollIntoView({ block: "nearest" });
}

/** The box shows the text too, since the clipboard may be out of bounds. @type {(text: string, remark?: string) => void} */
function offer(text, remark = "") {
  const box = fieldById("text");
  copied = box.value = text;
  box.select();
  report(`Copy it from the box. ${remark}`);
  navigator.clipboard?.writeText(text).then(() => copied === text && report(`Copied. ${remark}`), () => undefined);
}

/** @type {(isLink: boolean) => void} */
function copy(isLink) {
  const [{ levels, index }, objection] = [currentDraft(), isLink ? whyUnplayable : whyUnfinished];
  const wanted = fieldById("scope").value === "pack" ? levels : [levels[index]];
  const fit = wanted.filter((level) => !objection(level));
  try {
    if (fit.length === 0) throw new Error(`${wanted.length > 1 ? "no level is ready; level 1" : "the level"} ${objection(wanted[0])}`);
    offer(isLink ? linkTo(fit, 1) : writeLevels(fit), leftOut(wanted, objection));
    if (isLink) noteLink(fit, fit);
  } catch (error) {
    forgetCopy();
    report(`Nothing was copied: ${messageOf(error)}.`);
  }
}

/** Unlike a copy to share, it has the unfinished levels too. @returns {void} */
function copyUnsaved() {
  offer(currentDraft().levels.map(({ title, text }) => `; ${title}\n${text}`).join(""));
}

/** @type {(add: (levels: import("./level.js").TitledLevel[]) => void) => void} */
export function watchSharing(add) {
  byId("scope").addEventListener("change", forgetCopy);
  addEventListener("beforeunload", (event) => isUnsaved(DRAFT_KEY) && event.preventDefault());
  onSingleClicks({
    rescue: copyUnsaved,
    "copy-text": () => copy(false),
    "copy-link": () => copy(true),
    paste() {
      const box = fieldById("text");
      try {
        const levels = readLevels(readLink(box.value)?.text ?? box.value);
        add(levels);
        box.value = "";
        report(levels.length === 1 ? "Added 1 level." : `Added ${levels.length} levels.`);
      } catch (error) {
        report(`Nothing was added: ${messageOf(error)}`);
      }
    },
  });
}
