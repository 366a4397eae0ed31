// Small helpers for the document.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a text area or a list. @type {(id: string) => HTMLInputElement} */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Users' words go in as text, never as markup. @type {(texts: Record<string, string | number>) => void} */
export function setTexts(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== String(text)) byId(id).textContent = String(text);
  }
}

/** @type {(usable: Record<string, boolean>) => void} */
export function setUsable(usable) {
  for (const [id, isUsable] of Object.entries(usable)) byId(id).toggleAttribute("disabled", !isUsable);
}

/** @type {(id: string, labels: string[], chosen: number) => void} */
export function setOptions(id, labels, chosen) {
  byId(id).replaceChildren(...labels.map((label, index) => new Option(label, String(index), false, index === chosen)));
}

/** Gives a board's frame its shape. @type {(board: HTMLElement, rows: number, cols: number) => void} */
export function setShape(board, rows, cols) {
  board.parentElement?.style.setProperty("--rows", String(rows));
  board.parentElement?.style.setProperty("--cols", String(cols));
}

/** Shows a warning until it is dismissed. @type {(text: string) => void} */
export function notify(text) {
  const [notice, words] = [byId("notice"), byId("notice-text")];
  if (notice.hidden) words.textContent = text;
  else if (!words.textContent.includes(text)) words.append(` ${text}`);
  notice.hidden = false;
}

/** @returns {void} */
export function dismissNotice() {
  byId("notice").hidden = true;
}

/** Runs each action when its button is clicked, but once for a double click. @type {(actions: Record<string, () => void>) => void} */
export function onSingleClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", (event) => event.detail < 2 && action());
}

/** The crate's chosen tile is this page's red tile. @type {(sentence: string) => string} */
export const inPageWords = (sentence) => sentence.replaceAll("chosen tile", "red tile");

/** @type {(error: unknown) => string} */
export const messageOf = (error) => inPageWords(error instanceof Error ? error.message : String(error));
