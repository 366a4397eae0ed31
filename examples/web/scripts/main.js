// Loads the solver and then the page, or says why it cannot.

import { byId, messageOf } from "./dom.js";

const PATIENCE_MS = 30_000;

try {
  const { default: init } = await import("../pkg/huarong_web.js");
  const address = new URL("../pkg/huarong_web_bg.wasm", import.meta.url);
  await init({ module_or_path: fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }) });
  await import("./router.js");
  byId("loading").hidden = true;
} catch (error) {
  byId("loading").textContent = `The game could not be loaded. Reload the page to try again. (${messageOf(error)})`;
}
