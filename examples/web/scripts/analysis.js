// Shows a level in the editor with its par, or its obstacle, and its heat map.

import { fault, heat, WebGame } from "../pkg/huarong_web.js";
import { byId, fieldById, inPageWords, setTexts, setUsable } from "./dom.js";
import { drawGrid } from "./grid.js";
import { cellsWith, missingPiece, parseLevel } from "./level.js";
import { Planner } from "./planner.js";

const planner = new Planner();
/** @type {WebGame | undefined} */
let game;

/** @returns {void} */
export function stopAnalysis() {
  planner.cancel();
  game?.free();
  game = undefined;
}

/** @type {(text: string) => void} */
export function analyse(text) {
  stopAnalysis();
  const level = parseLevel(text);
  const missing = missingPiece(level);
  const obstacle = missing ? undefined : fault(text);

  const empties = cellsWith(level, "empty").length;
  const canHaveHeat = empties > 0 && cellsWith(level, "chosen").length === 1;
  const hasHeat = canHaveHeat && fieldById("heat").checked;
  // The heat map needs no target, but level text does.
  const most = drawGrid(level, hasHeat ? heat(text.replace("S", "*")) : [], [...(obstacle?.cells ?? [])]);
  byId("legend").hidden = !hasHeat;
  setTexts({ "legend-most": `${most} moves${empties > 1 ? " with one empty cell; + takes more of them" : ""}` });
  setUsable({ try: !missing && !obstacle, heat: canHaveHeat });

  if (missing || obstacle) return setTexts({ finding: obstacle ? `No solution. ${inPageWords(obstacle.sentence)}` : `Place ${missing}.` });
  const planned = (game = new WebGame(text));
  planner.start(planned, (isDone) => {
    const { moves, atLeast } = /** @type {import("../pkg/huarong_web.js").Par} */ (planned.par);
    setTexts({ finding: isDone ? `Par ${moves}${moves > atLeast ? ` (at least ${atLeast})` : ""}` : `Planning… at most ${moves} moves` });
  });
}
