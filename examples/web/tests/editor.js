// Working the editor.

import { press } from "./browser.js";

export const cell = (index) => `#grid button >> nth=${index}`;
export const heat = (page) => page.locator("#grid span").allTextContents();
export const titles = (page) => page.locator("#pack-level option").allInnerTexts();
export const draft = (text) => ({ "huarong.draft": JSON.stringify({ levels: [{ title: "", text }], index: 0 }) });

export async function use(page, tool, index) {
  await press(page, `label:has([value=${tool}])`);
  await press(page, cell(index));
}

export async function copy(page, button = "#copy-text") {
  await press(page, button);
  return page.inputValue("#copied");
}

export async function paste(page, text) {
  // Filling a box types line by line, which is far too slow for a long pack.
  await page.$eval("#text", (box, text) => (box.value = text), text);
  await press(page, "#paste");
}
