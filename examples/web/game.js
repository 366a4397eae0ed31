import init, { generateLevel, WebGame } from "./pkg/huarong_web.js";

const STORAGE_KEY = "huarong";
const AUTO_SOLVE_MS = 170;
const SWIPE_PIXELS = 24;
/** In the order in which `WebGame.slide` numbers them. */
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const board = byId("board");

await init();
let { level, game } = restore();
/** The tile in each cell. @type {Map<number, HTMLElement>} */
const tiles = new Map();
let cols = 1;
/** The timer that plays the solution. @type {number | undefined} */
let autoSolver;

/** @returns {{ level: number, game: WebGame }} */
function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "");
    return { level: Number(saved.level), game: WebGame.load(saved.game) };
  } catch {
    return { level: 1, game: new WebGame(generateLevel(1)) };
  }
}

/** @type {(piece: HTMLElement, cell: number) => void} */
function place(piece, cell) {
  piece.dataset.cell = String(cell);
  piece.style.setProperty("--row", String(Math.floor(cell / cols)));
  piece.style.setProperty("--col", String(cell % cols));
}

/** @type {(className: string, cell: number) => HTMLElement} */
function addPiece(className, cell) {
  const piece = Object.assign(document.createElement("div"), { className });
  place(piece, cell);
  return board.appendChild(piece);
}

/** @returns {void} */
function layOut() {
  const status = game.status();
  cols = status.cols;
  board.style.cssText = `--rows: ${status.rows}; --cols: ${cols}`;
  board.replaceChildren();
  tiles.clear();
  for (let cell = 0; cell < status.rows * cols; cell++) {
    if (game.isWall(cell)) addPiece("wall", cell);
    else if (cell !== status.empty) tiles.set(cell, addPiece(cell === status.tile ? "tile chosen" : "tile", cell));
  }
  addPiece("target", status.target);
  show([]);
}

/**
 * Slides the tiles of one step, and brings the rest of the page up to date.
 * @type {(step: ArrayLike<number>) => void}
 */
function show(step) {
  for (let index = 0; index < step.length; index += 2) {
    const tile = /** @type {HTMLElement} */ (tiles.get(step[index]));
    tiles.delete(step[index]);
    tiles.set(step[index + 1], tile);
    place(tile, step[index + 1]);
  }
  const { moves, par, remaining, canRedo } = game.status();
  const stars = moves === par ? 3 : moves <= 1.5 * par ? 2 : 1;
  const texts = {
    level,
    moves,
    par,
    stars: "★".repeat(stars).padEnd(3, "☆"),
    verdict: moves === par ? "Solved in par!" : `Solved, ${moves - par} over par`,
    message: "Bring the red tile to the green ring. Tap, swipe or use the arrows.",
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = String(text);
  const usable = { undo: moves > 0, redo: canRedo, hint: remaining > 0, solve: remaining > 0 };
  for (const [id, isUsable] of Object.entries(usable)) byId(id).toggleAttribute("disabled", !isUsable);
  board.querySelector(".hinted")?.classList.remove("hinted");
  byId("victory").hidden = remaining > 0;
  if (remaining === 0) {
    setAutoSolve(false);
    byId("continue").focus();
  }
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ level, game: game.save() }));
  } catch {
    // Storage can be switched off; the game then lasts as long as the page.
  }
}

/** @type {(isOn: boolean) => void} */
function setAutoSolve(isOn) {
  clearInterval(autoSolver);
  autoSolver = isOn ? setInterval(() => show(game.click(game.hint() ?? 0)), AUTO_SOLVE_MS) : undefined;
  byId("solve").ariaPressed = String(isOn);
}

/** The player's own move. @type {(move: () => ArrayLike<number>) => void} */
function play(move) {
  setAutoSolve(false);
  if (byId("victory").hidden) show(move());
}

/** @returns {void} */
function nextLevel() {
  const next = new WebGame(generateLevel(level + 1));
  game.free();
  [level, game] = [level + 1, next];
  layOut();
}

/** What each button does. @type {Record<string, () => void>} */
const actions = {
  undo: () => show(game.undo()),
  redo: () => show(game.redo()),
  restart() {
    game.restart();
    layOut();
  },
  hint() {
    tiles.get(game.hint() ?? -1)?.classList.add("hinted");
    byId("message").textContent = `Slide the marked tile. Moves to go: ${game.status().remaining}.`;
  },
  next: nextLevel,
  continue: nextLevel,
};
for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", () => {
    setAutoSolve(false);
    action();
  });
}
byId("solve").addEventListener("click", () => setAutoSolve(autoSolver === undefined));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (ARROWS.includes(event.key)) {
    event.preventDefault();
    play(() => game.slide(ARROWS.indexOf(event.key)));
  }
  for (const button of document.querySelectorAll("button")) {
    if (button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase()) button.click();
  }
});

/** @type {PointerEvent | undefined} */
let press;
board.addEventListener("pointerdown", (event) => (press = event));
addEventListener("pointerup", (release) => {
  if (!press) return;
  const [right, down] = [release.clientX - press.clientX, release.clientY - press.clientY];
  const { cell } = /** @type {HTMLElement} */ (press.target).dataset;
  press = undefined;
  if (Math.hypot(right, down) >= SWIPE_PIXELS) {
    play(() => game.slide(Math.abs(down) > Math.abs(right) ? Number(down > 0) : 2 + Number(right > 0)));
  } else if (cell !== undefined) {
    play(() => game.click(Number(cell)));
  }
});

layOut();
