// The game: what each tap, key and button does.

import { Attempt } from "./attempt.js";
import * as board from "./board.js";
import { watchKeys, watchPointer } from "./controls.js";
import { byId, fieldById, setTexts } from "./dom.js";
import { cellsWith, parseLevel } from "./level.js";
import { showLevels, showStatus } from "./status.js";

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

/** @type {(message: string) => void} */
const say = (message) => setTexts({ message });

/** @type {() => number[]} */
const gaps = () => cellsWith(parseLevel(attempt.game.position()), "empty");

/** @type {(chosen: import("./course.js").Course) => void} */
export function openCourse(chosen) {
  course = chosen;
  openLevel(course.first);
}

/** Stops Solve, and any hint that is being planned. @returns {void} */
export function closeGame() {
  turn++;
  byId("solve").ariaPressed = "false";
  say("");
}

/** @type {(chosen: number) => void} */
function openLevel(chosen) {
  closeGame();
  number = chosen;
  const opened = (attempt = new Attempt(course.id(number), () => course.text(number)));
  opened.rated.then(() => opened === attempt && refresh());
  board.layOut(parseLevel(attempt.game.position()));
  showLevels(course, number);
  refresh();
}

/** @type {(chosen: number) => void} */
function pickLevel(chosen) {
  course.remember(chosen);
  openLevel(chosen);
}

/** @returns {void} */
function refresh() {
  const all = gaps();
  if (!all.includes(gap)) gap = all[0];
  board.markGap(all.length > 1 ? gap : undefined);
  byId("switch").hidden = all.length === 1;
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

/** Saves and shows a step that the game has made. @type {(step: Uint32Array) => void} */
function show(step) {
  attempt.record(step);
  board.slide(step);
  gap = step[step.length - 2];
  refresh();
}

/** Wraps what the player does, which ends Solve and must not overwrite another tab. @type {(action: () => void) => void} */
function act(action) {
  closeGame();
  if (!catchUp()) action();
}

/** The player's own move, of the piece at `cell`. @type {(cell: number, refusal: string, move: () => Uint32Array) => void} */
function play(cell, refusal, move) {
  act(() => {
    if (attempt.game.isWon) return;
    const [isFirst, step] = [attempt.game.moves === 0, move()];
    if (step.length > 0) {
      attempt.isAssisted &&= !isFirst;
      return show(step);
    }
    board.shake(cell);
    say(parseLevel(attempt.game.position()).cells[cell].content === "wall" ? "Walls never move." : refusal);
  });
}

/** @type {(advice: Uint32Array) => Uint32Array} */
const follow = ([origin, destination]) => attempt.game.fill(destination, board.directionOf(origin, destination));

/** @returns {Promise<void>} */
async function hint() {
  const asked = turn;
  say("Planning…");
  const advice = await attempt.advise();
  if (asked !== turn || !advice) return;
  gap = advice[1];
  refresh();
  board.markHint(advice[0], advice[1]);
  say(`Slide the marked tile. Moves to go: ${advice.length / 2}.`);
}

/** @returns {Promise<void>} */
async function solve() {
  const asked = turn;
  byId("solve").ariaPressed = "true";
  while (!attempt.game.isWon) {
    const [advice] = await Promise.all([attempt.advise(), new Promise((wake) => setTimeout(wake, AUTO_SOLVE_MS))]);
    if (asked !== turn || !advice || catchUp()) return;
    attempt.isAssisted = true;
    show(follow(advice));
  }
  closeGame();
}

/** What each button does to the game. @type {Record<string, () => void>} */
const actions = {
  undo: () => show(attempt.game.undo()),
  redo: () => show(attempt.game.redo()),
  restart() {
    attempt.game.rewind();
    attempt.record();
    board.layOut(parseLevel(attempt.game.position()));
    refresh();
    say("Back at the start. Redo brings your moves back.");
  },
  switch() {
    gap = gaps().find((cell) => cell > gap) ?? -1;
    refresh();
  },
  hint,
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => act(action));
byId("solve").addEventListener("click", () => (byId("solve").ariaPressed === "true" ? closeGame() : act(solve)));
for (const id of ["next", "continue"]) byId(id).addEventListener("click", () => pickLevel(number + 1));
byId("level").addEventListener("change", () => pickLevel(Number(fieldById("level").value) + 1));
// After a pick by pointer, the arrow keys are meant for the board.
byId("level").addEventListener("pointerdown", () => byId("level").addEventListener("change", () => byId("board").focus(), { once: true }));

watchPointer(
  byId("board"),
  (cell) =>
    // Between two gaps, a hinted tile goes the way of its arrow.
    play(cell, "No gap can get to that tile.", () => (attempt.advice && board.isHinted(cell) ? follow(attempt.advice) : attempt.game.tap(cell))),
  (cell, direction) => play(cell, "That tile has no gap to slide into that way.", () => attempt.game.push(cell, direction)),
);
watchKeys(byId("play"), (direction) => play(gap, "No tile can slide that way.", () => attempt.game.fill(gap, direction)));

addEventListener("storage", () => {
  if (!byId("play").hidden && !catchUp()) showLevels(course, number);
});
