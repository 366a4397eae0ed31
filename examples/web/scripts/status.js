// What the page says about a game: the counters, the level list and the result.

import { byId, setOptions, setTexts, setUsable } from "./dom.js";
import { bestStars } from "./progress.js";

/** @import { Attempt } from "./attempt.js" */

/** The result takes no input until it has faded in, so the winning tap cannot press its button. */
const FADE_MS = 600;

/** @type {number | undefined} */
let fading;

/** @type {(stars: number) => string} */
const starText = (stars) => "★".repeat(stars).padEnd(3, "☆");

/** @type {(course: import("./course.js").Course, number: number) => void} */
export function showLevels(course, number) {
  const labels = Array.from({ length: course.reached() }, (_, index) =>
    [index + 1, starText(bestStars(course.id(index + 1))), course.title(index + 1)].join(" "),
  );
  setOptions("level", labels, number - 1);
  setTexts({ title: course.title(number) });
  setUsable({ next: number < course.length });
  setTexts({ continue: number < course.length ? "Next level" : course.exit.label });
  Object.assign(byId("edit-pack"), { hidden: !course.editLink, href: course.editLink?.(number) ?? "#edit" });
}

/** @type {(attempt: Attempt) => string} */
function verdict({ game: { moves }, par, isAssisted }) {
  if (isAssisted) return "Solved for you. Restart to earn stars.";
  const over = moves - par;
  return over > 0 ? `Solved, ${over} over par` : over < 0 ? `Solved, ${-over} under par!` : "Solved in par!";
}

/** @type {(attempt: Attempt) => void} */
export function showStatus(attempt) {
  const [{ moves, canRedo, isWon }, par] = [attempt.game, attempt.par];
  const proof = par === attempt.game.par?.atLeast ? "proven" : attempt.isPlanned ? "unproven" : "so far";
  setTexts({ moves, par, proof, stars: starText(attempt.stars), verdict: verdict(attempt) });
  setUsable({ undo: moves > 0, redo: canRedo, restart: moves > 0, hint: !isWon, solve: !isWon });
  byId("rules").hidden = isWon;

  const victory = byId("victory");
  if (victory.hidden !== isWon) return;
  [victory.hidden, victory.inert] = [!isWon, true];
  clearTimeout(fading);
  if (!isWon) return;
  fading = setTimeout(() => {
    victory.inert = false;
    if (document.activeElement !== byId("level")) byId("continue").focus();
  }, FADE_MS);
}
