// Answers the slow questions, away from the page.

import init, { hardest, plan } from "../pkg/huarong_web.js";
import { messageOf } from "./dom.js";

const ready = init();

/** @type {(question: import("./planner.js").Question) => unknown} */
function answer({ kind, text }) {
  if (kind === "hardest") return hardest(text);
  const found = plan(text, false);
  return found && { slides: found.slides, atLeast: found.atLeast };
}

addEventListener("message", async ({ data }) => {
  try {
    await ready;
    postMessage({ value: answer(data) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
