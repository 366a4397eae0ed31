// Shows the campaign, a shared pack or the editor, as the address says.

import { adoptLevels } from "./adopt.js";
import { stopAnalysis } from "./analysis.js";
import { campaign, packCourse } from "./course.js";
import { byId, dismissNotice, messageOf, notify } from "./dom.js";
import { openEditor } from "./editor.js";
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
  return campaign(location.hash === "#several");
}

/** Takes the levels of an edit link into the editor, and out of the address. @returns {void} */
function adoptLevelsInAddress() {
  const link = readLink(location.href);
  if (link?.verb !== "edit") return;
  history.replaceState(null, "", "#edit");
  try {
    adoptLevels(readLevels(link.text), link.number);
  } catch (error) {
    notify(`This link cannot be edited: ${messageOf(error)}.`);
  }
}

/** @returns {void} */
function route() {
  adoptLevelsInAddress();
  const isEditing = location.hash === "#edit";
  closeGame();
  stopAnalysis();
  byId("play").hidden = isEditing;
  byId("editor").hidden = !isEditing;
  if (isEditing) return openEditor();
  const course = courseInAddress();
  const other = location.hash === "#several" ? { href: "#", textContent: "One gap" } : { href: "#several", textContent: "Several gaps" };
  Object.assign(byId("to-other"), other, { hidden: course.editLink !== undefined });
  openCourse(course);
}

byId("dismiss").addEventListener("click", dismissNotice);
addEventListener("hashchange", () => {
  // What was said of the last view may not be true of this one.
  dismissNotice();
  route();
});
route();
