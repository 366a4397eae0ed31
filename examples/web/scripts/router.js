// Shows the campaign, a shared pack or the editor, as the address says.

import { campaign, packCourse } from "./course.js";
import { byId, messageOf, notify } from "./dom.js";
import { closeEditor, openEditor } from "./editor.js";
import { readLevels, readLink } from "./pack.js";
import { closeGame, openCourse } from "./play.js";

/** @returns {import("./course.js").Course} */
function courseInAddress() {
  const link = readLink(location.href);
  try {
    if (link) return packCourse(readLevels(link.text), link.number);
  } catch (error) {
    notify(`This link cannot be played: ${messageOf(error)}.`);
  }
  return campaign();
}

/** @returns {void} */
function route() {
  const isEditing = location.hash === "#edit";
  closeGame();
  closeEditor();
  byId("play").hidden = isEditing;
  byId("editor").hidden = !isEditing;
  if (isEditing) openEditor();
  else openCourse(courseInAddress());
}

byId("dismiss").addEventListener("click", () => (byId("notice").hidden = true));
addEventListener("hashchange", route);
route();
