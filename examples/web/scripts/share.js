// Copying levels out of the editor, and pasting them in.

import { byId, fieldById, messageOf, setTexts } from "./dom.js";
import { currentDraft } from "./draft.js";
import { readLevels, readLink, writeLevels, writeLink } from "./pack.js";

/** @type {(text: string) => void} */
const report = (text) => setTexts({ "share-message": text });

/** The box shows the text too, since the clipboard may be out of bounds. @type {(wrap: (text: string) => string) => void} */
function copy(wrap) {
  const [{ levels, index }, box] = [currentDraft(), fieldById("text")];
  try {
    box.value = wrap(writeLevels(fieldById("scope").value === "pack" ? levels : [levels[index]]));
  } catch (error) {
    return report(`Nothing was copied: ${messageOf(error)}.`);
  }
  box.select();
  report("Copy it from the box.");
  navigator.clipboard?.writeText(box.value).then(() => report("Copied."), () => undefined);
}

/** @type {(add: (levels: import("./level.js").TitledLevel[]) => void) => void} */
export function watchSharing(add) {
  byId("copy-text").addEventListener("click", () => copy((text) => text));
  byId("copy-link").addEventListener("click", () => copy((text) => writeLink(text, 1)));
  byId("paste").addEventListener("click", () => {
    const { value } = fieldById("text");
    try {
      const levels = readLevels(readLink(value)?.text ?? value);
      add(levels);
      report(levels.length === 1 ? "Added 1 level." : `Added ${levels.length} levels.`);
    } catch (error) {
      report(`Nothing was added: ${messageOf(error)}`);
    }
  });
}
