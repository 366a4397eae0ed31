// Copying levels out of the editor, and pasting them in.

import { byId, fieldById, messageOf, onSingleClicks, setTexts } from "./dom.js";
import { currentDraft } from "./draft.js";
import { readLevels, readLink, whyUnfinished, whyUnplayable, writeLevels, writeLink } from "./pack.js";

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

/** The box shows the text too, since the clipboard may be out of bounds. @type {(isLink: boolean) => void} */
function copy(isLink) {
  const [{ levels, index }, box] = [currentDraft(), fieldById("text")];
  try {
    const text = writeLevels(fieldById("scope").value === "pack" ? levels : [levels[index]], isLink ? whyUnplayable : whyUnfinished);
    box.value = isLink ? writeLink(text, 1) : text;
  } catch (error) {
    forgetCopy();
    return report(`Nothing was copied: ${messageOf(error)}.`);
  }
  const text = (copied = box.value);
  box.select();
  report("Copy it from the box.");
  navigator.clipboard?.writeText(text).then(() => copied === text && report("Copied."), () => undefined);
}

/** @type {(add: (levels: import("./level.js").TitledLevel[]) => void) => void} */
export function watchSharing(add) {
  byId("scope").addEventListener("change", forgetCopy);
  onSingleClicks({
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
