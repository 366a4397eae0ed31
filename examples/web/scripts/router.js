// Shows the campaign, a shared pack or the editor, as the address says.

import { adoptLevels } from "./adopt.js";
import { stopAnalysis } from "./analysis.js";
import { campaign, packCourse } from "./course.js";
import { byId, dismissNotice, messageOf, notify } from "./dom.js";
import { openEditor } from "./editor.js";
import { readLevels, readLink } from "./pack.js";
import { closeGame, openCourse } from "./play.js";
import { readInTab, writeInTab } from "./storage.js";

const LAST_PLAYED_KEY = "huarong.played";

/** Takes a full stop or a space off the end of a short address, and says if it leads nowhere. @returns {void} */
function tidyAddress() {
  if (readLink(location.href) || ["", "#edit", "#several"].includes(location.hash)) return;
  const view = /^#(edit|several|)(%[0-9a-f]{2}|\W)*$/i.exec(location.hash)?.[1];
  if (view === undefined) notify(`This link is not whole, so it opens the usual levels: it should go on with "#play=".`);
  else history.replaceState(null, "", `#${view.toLowerCase()}`);
}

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
  tidyAddress();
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
byId("to-game").setAttribute("href", readInTab(LAST_PLAYED_KEY) || "#");
addEventListener("hashchange", ({ oldURL }) => {
  if (!byId("play").hidden) {
    const played = new URL(oldURL).hash || "#";
    byId("to-game").setAttribute("href", played);
    writeInTab(LAST_PLAYED_KEY, played);
  }
  // What was said of the last view may not be true of this one.
  dismissNotice();
  route();
});
route();
