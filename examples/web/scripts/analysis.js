// Shows a level in the editor with its par, or its obstacle, and its heat map.

import { fault, heat } from "../pkg/huarong_web.js";
import { byId, fieldById, setTexts, setUsable } from "./dom.js";
import { drawGrid } from "./grid.js";
import { cellsWith, missingPiece, parseLevel } from "./level.js";
import { isOptimal, moveCount, Planner, quickPlan } from "./planner.js";

export const planner = new Planner();

/** @type {(text: string) => void} */
export function analyse(text) {
  planner.cancel();
  const level = parseLevel(text);
  const missing = missingPiece(level);
  const quick = missing ? undefined : quickPlan(text);
  const obstacle = missing || quick ? undefined : fault(text);

  const empties = cellsWith(level, "empty").length;
  const hasHeat = fieldById("heat").checked && empties > 0 && cellsWith(level, "chosen").length > 0;
  // The heat map needs no target, but level text does.
  const most = drawGrid(level, hasHeat ? heat(text.replace("S", "*")) : [], [...(obstacle?.cells ?? [])]);
  byId("legend").hidden = !hasHeat;
  setTexts({ "legend-most": `${most} moves${empties > 1 ? " with one empty cell" : ""}` });
  setUsable({ try: quick !== undefined });

  if (!quick) return setTexts({ finding: obstacle ? `No solution. ${obstacle.sentence}` : `Place ${missing}.` });
  setTexts({ finding: isOptimal(quick) ? `Par ${moveCount(quick)}` : `Planning… at most ${moveCount(quick)} moves` });
  if (isOptimal(quick)) return;
  planner.bestPlan(text, quick).then((plan) => {
    setTexts({ finding: `Par ${moveCount(plan)}${isOptimal(plan) ? "" : ` (at least ${plan.atLeast})`}` });
  });
}
