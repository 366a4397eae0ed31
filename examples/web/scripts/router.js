// Shows the campaign, a shared pack or the editor, as the address says.

import { stopAnalysis } from "./analysis.js";
import { campaign, packCourse } from "./course.js";
import { byId, dismissNotice, messageOf, notify } from "./dom.js";
import { adoptLevels, openEditor } from "./editor.js";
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

/** @returns {void} */
function route() {
  const isEditing = location.hash === "#edit";
  closeGame();
  stopAnalysis();
  byId("play").hidden = isEditing;
  byId("editor").hidden = !isEditing;
  if (isEditing) return openEditor();
  const course = courseInAddress();
  const other = location.hash === "#several" ? { href: "#", textContent: "One gap" } : { href: "#several", textContent: "Several gaps" };
  Object.assign(byId("to-other"), other, { hidden: course.pack !== undefined });
  Object.assign(byId("edit-pack"), { hidden: !course.pack, onclick: () => adoptLevels(course.pack ?? []) });
  openCourse(course);
}

byId("dismiss").addEventListener("click", dismissNotice);
addEventListener("hashchange", () => {
  // What was said of the last view may not be true of this one.
  dismissNotice();
  route();
});
route();
