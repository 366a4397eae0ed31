// Shows the campaign, a shared pack or the editor, as the address says.

import { stopAnalysis } from "./analysis.js";
import { campaign, editorCourse, linkCourse } from "./course.js";
import { byId, dismissNotice, messageOf, notify, setTexts } from "./dom.js";
import { addMissingLevels } from "./draft.js";
import { openEditor } from "./editor.js";
import { readLevels, readLink } from "./pack.js";
import { closeGame, openCourse } from "./play.js";
import { sayAdded } from "./share.js";

/** Takes a full stop or a space off the end of a short address, and says if it leads nowhere. @returns {void} */
function tidyAddress() {
  if (readLink(location.href) || ["", "#edit", "#pack", "#several"].includes(location.hash)) return;
  const view = /^#(edit|pack|several|)(%[0-9a-f]{2}|\W)*$/i.exec(location.hash)?.[1];
  if (view === undefined) notify(`This link is not whole, so it opens the usual levels: it should go on with "#play=".`);
  else history.replaceState(null, "", `#${view.toLowerCase()}`);
}

/** @returns {import("./course.js").Course} */
function courseInAddress() {
  const link = readLink(location.href);
  try {
    if (link) return linkCourse(readLevels(link.text), link.number);
    if (location.hash === "#pack") return editorCourse();
  } catch (error) {
    notify(`${link ? "This link" : "The editor's pack"} cannot be played: ${messageOf(error)}.`);
  }
  return campaign(location.hash === "#several");
}

/** Takes the levels of an edit link into the editor and out of the address, and says what was added. @returns {string} */
function addLevelsInAddress() {
  const link = readLink(location.href);
  if (link?.verb !== "edit") return "";
  history.replaceState(null, "", "#edit");
  try {
    const levels = readLevels(link.text);
    const added = addMissingLevels(levels, link.number - 1);
    return `${sayAdded(added)}${added < levels.length ? ` The pack already had ${levels.length - added} from the link.` : ""}`;
  } catch (error) {
    return `This link cannot be edited: ${messageOf(error)}.`;
  }
}

/** @returns {void} */
function route() {
  tidyAddress();
  const [added, wasEditing] = [addLevelsInAddress(), !byId("editor").hidden];
  const isEditing = location.hash === "#edit";
  closeGame();
  stopAnalysis();
  byId("play").hidden = isEditing;
  byId("editor").hidden = !isEditing;
  scrollTo(0, 0);
  if (isEditing) {
    openEditor();
    return setTexts({ "edit-message": added });
  }
  const course = courseInAddress();
  const other = location.hash === "#several" ? { href: "#", textContent: "One gap" } : { href: "#several", textContent: "Several gaps" };
  Object.assign(byId("to-other"), other, { hidden: course.editLink !== undefined });
  openCourse(course, wasEditing && location.hash === "#pack");
}

byId("dismiss").addEventListener("click", dismissNotice);
addEventListener("hashchange", () => {
  // What was said of the last view may not be true of this one.
  dismissNotice();
  route();
});
route();
