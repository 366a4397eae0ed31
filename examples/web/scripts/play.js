// The game: what each tap, key and button does.

import { Attempt } from "./attempt.js";
import * as board from "./board.js";
import { watchKeys, watchList, watchPointer, watchUndoKeys } from "./controls.js";
import { byId, fieldById, onSingleClicks, setTexts } from "./dom.js";
import { cellsWith, parseLevel } from "./level.js";
import { loadGap, storeGap } from "./progress.js";
import { showLevels, showStatus } from "./status.js";

/** @import { Slide } from "../pkg/huarong_web.js" */

const AUTO_SOLVE_MS = 170;

/** @type {import("./course.js").Course} */
let course;
/** @type {Attempt} */
let attempt;
let number = 1;
/** The gap that the arrow keys fill. */
let gap = 0;
/** Counts the player's actions, so that a hint or Solve knows when it has been overtaken. */
let turn = 0;

/** With nothing else to say, it warns of what Solve has cost. @type {(message: string) => void} */
function say(message) {
  const isForfeit = attempt?.isAssisted && !attempt.game.isWon;
  setTexts({ message: message || (isForfeit ? "Solve has moved, so a win now earns no stars. Undo its moves, or Restart." : "") });
}

/** @type {() => number[]} */
const gaps = () => cellsWith(parseLevel(attempt.game.position()), "empty");

/** A level that `isTried` from the editor starts again if it was won. @type {(chosen: import("./course.js").Course, isTried: boolean) => void} */
export function openCourse(chosen, isTried) {
  course = chosen;
  openLevel(course.first);
  if (isTried && attempt.game.isWon) actions.restart();
}

/** Stops Solve, and withdraws any hint or question. @returns {void} */
export function closeGame() {
  turn++;
  board.withdrawArrows();
  byId("solve").ariaPressed = "false";
  say("");
}

/** @type {(chosen: number) => void} */
function openLevel(chosen) {
  closeGame();
  number = chosen;
  const opened = new Attempt(course.id(number), () => course.text(number), showProgress);
  attempt?.close();
  attempt = opened;
  board.layOut(parseLevel(attempt.game.position()));
  showLevels(course, number);
  gap = loadGap(course.id(number));
  showGaps(gaps());
  say("");
  attempt.plan();
}

/** @type {(chosen: number) => void} */
function pickLevel(chosen) {
  course.remember(chosen);
  openLevel(chosen);
}

/** @type {(all: number[]) => void} */
function showGaps(all) {
  if (!all.includes(gap)) gap = all[0];
  board.layOutGaps(all, gap);
  byId("switch").hidden = byId("gap-rule").hidden = all.length === 1;
}

/** Makes the arrow keys fill the gap at `cell`, or the first gap if there is none. @type {(cell: number) => void} */
function selectGap(cell) {
  const all = gaps();
  gap = cell;
  showGaps(all);
  if (all.length > 1) storeGap(course.id(number), gap);
}

/** @returns {void} */
function showProgress() {
  showStatus(attempt);
  if (attempt.game.isWon) showLevels(course, number);
}

/** Takes up what another tab has played, and says whether there was any. @returns {boolean} */
function catchUp() {
  if (!attempt.isStale) return false;
  openLevel(number);
  say("This level was played in another tab, and goes on from there.");
  return true;
}

/** Saves and shows a step that the game has made. @type {(step: Slide[]) => void} */
function show(step) {
  board.slide(step);
  selectGap(step.at(-1)?.origin ?? gap);
  say("");
  attempt.record();
}

/** Wraps what the player does, which ends Solve and must not overwrite another tab. @type {(action: () => void) => void} */
function act(action) {
  closeGame();
  if (!catchUp()) action();
}

/** The player's own move, of the piece at `cell`. @type {(cell: number, refusal: string, move: () => Slide[]) => void} */
function play(cell, refusal, move) {
  act(() => {
    if (attempt.game.isWon) return;
    const [before, step] = [attempt.game.moves, move()];
    if (step.length > 0) {
      attempt.credit(before, false);
      return show(step);
    }
    board.shake(cell);
    say(parseLevel(attempt.game.position()).cells[cell].content === "wall" ? "Walls never move." : refusal);
  });
}

/** Call it only when there is a plan and the game is not won. @type {() => Slide} */
const nextMove = () => /** @type {Slide} */ (attempt.game.hint());

/** @returns {Slide[]} */
function followHint() {
  const { origin, destination } = nextMove();
  return attempt.game.fill(destination, board.directionOf(origin, destination));
}

/** @type {(cell: number, direction: number) => void} */
function push(cell, direction) {
  if (gaps().includes(cell)) act(() => selectGap(cell));
  else play(cell, "That tile has no gap to slide into that way.", () => attempt.game.push(cell, direction));
}

/**
 * Between two gaps, a hinted tile goes the way of its arrow, and for any other the player chooses. The second half of a
 * double tap on that choice `isEcho`, and moves nothing.
 * @type {(cell: number, isEcho: boolean) => void}
 */
function tap(cell, isEcho) {
  if (cell === board.offered()) return closeGame();
  if (gaps().includes(cell)) return act(() => selectGap(cell));
  if (board.isHinted(cell)) return play(cell, "", followHint);
  const ways = [...attempt.game.ways(cell)];
  if (ways.length > 1 && !attempt.game.isWon) return act(() => askWay(cell, ways));
  if (isEcho) return;
  if (ways.length > 0) return push(cell, ways[0]);
  play(cell, "No gap can get to that tile.", () => attempt.game.fetch(cell));
}

/** @type {(cell: number, ways: number[]) => void} */
function askWay(cell, ways) {
  board.offerWays(cell, ways);
  say("Which way? Tap an arrow, or press an arrow key.");
}

/** @type {(direction: number) => void} */
function pressArrow(direction) {
  const cell = board.offered();
  if (cell === undefined) play(gap, "No tile can slide that way.", () => attempt.game.fill(gap, direction));
  else push(cell, direction);
}

/** @returns {Promise<void>} */
async function hint() {
  const asked = turn;
  say("Planning…");
  await attempt.planned();
  if (asked !== turn) return;
  const { origin, destination } = nextMove();
  selectGap(destination);
  board.markHint(origin, destination);
  say(`Slide the marked tile. Moves to go: ${attempt.game.movesToGo}.`);
}

/** @returns {Promise<void>} */
async function solve() {
  const asked = turn;
  byId("solve").ariaPressed = "true";
  say(`${attempt.isPlanned ? "" : "Planning… "}A win with Solve earns no stars.`);
  while (!attempt.game.isWon) {
    await Promise.all([attempt.planned(), new Promise((wake) => setTimeout(wake, AUTO_SOLVE_MS))]);
    if (asked !== turn || catchUp()) return;
    attempt.credit(attempt.game.moves, true);
    show(followHint());
  }
  closeGame();
}

/** What each button does to the game. @type {Record<string, () => void>} */
const actions = {
  undo: () => show(attempt.game.undo()),
  redo: () => show(attempt.game.redo()),
  restart() {
    attempt.game.rewind();
    board.layOut(parseLevel(attempt.game.position()));
    selectGap(gap);
    attempt.record();
    say("Back at the start. Redo brings your moves back.");
  },
  switch: () => selectGap(gaps().find((cell) => cell > gap) ?? -1),
  hint,
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => act(action));
onSingleClicks({
  solve: () => (byId("solve").ariaPressed === "true" ? closeGame() : act(solve)),
  next: () => pickLevel(number + 1),
  continue: () => (number < course.length ? pickLevel(number + 1) : (location.hash = course.exit.hash)),
});
addEventListener("keydown", ({ key }) => key === "Escape" && board.offered() !== undefined && closeGame());

byId("level").addEventListener("change", () => pickLevel(Number(fieldById("level").value) + 1));
watchList(byId("level"), byId("board"), pressArrow);
watchPointer(byId("board"), byId("continue"), tap, push);
watchKeys(byId("play"), pressArrow);
watchUndoKeys(byId("play"), byId("undo"), byId("redo"));

addEventListener("storage", () => {
  if (!byId("play").hidden && !catchUp()) showLevels(course, number);
});
