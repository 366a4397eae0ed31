// Nothing that is made in the editor is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, drag, newContext, open, openTab, press, reload } from "./browser.js";
import { cell, copy, draft, paste } from "./editor.js";

const titles = (page) => page.locator("#pack-level option").allInnerTexts();
const PACK = { "huarong.draft": JSON.stringify({ levels: [..."abc"].map((title) => ({ title, text: "S+\n" })), index: 1 }) };

test("a removed level comes back after a reload, and a double click removes one", async () => {
  const page = await open(DESKTOP, "#edit", PACK);
  await page.dblclick("#remove");
  await reload(page);
  assert.deepEqual(await titles(page), ["1 a", "2 c"]);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await titles(page), ["1 a", "2 c", "3 b"]);
  await press(page, "#clear");
  await reload(page);
  await press(page, "#restore");
  assert.deepEqual((await titles(page)).slice(1), ["2 a", "3 c", "4 b"]);
});

test("picking a level in another tab changes nothing in this one", async () => {
  const context = await newContext(DESKTOP, PACK);
  const [one, other] = [await openTab(context, "#edit"), await openTab(context, "#edit")];
  await press(one, "#remove");
  await other.locator("#pack-level option >> nth=2").waitFor({ state: "detached" });
  await other.selectOption("#pack-level", { index: 1 });
  assert.equal(await one.inputValue("#name"), "a");
  await press(one, "#undo-edit");
  assert.deepEqual(await titles(one), ["1 a", "2 b", "3 c"]);
});

test("a double click pastes once", async () => {
  const page = await open(DESKTOP, "#edit");
  await page.fill("#text", "S+");
  await page.dblclick("#paste");
  assert.equal((await titles(page)).length, 2);
});

test("a size that is typed is kept, and so is what it crops", async () => {
  const page = await open(DESKTOP, "#edit", draft("_S.\n.#T\n"));
  await page.focus("#rows");
  for (const key of ["ArrowDown", "ArrowUp", "Control+a", "3"]) await page.keyboard.press(key);
  await press(page, cell(2));
  assert.equal(await copy(page), ";\n_S#\n.#T\n...\n");
});

test("a quick stroke leaves no holes", async () => {
  const page = await open(DESKTOP, "#edit");
  await paste(page, "............\nS+..........");
  await drag(page, [cell(0), cell(5), cell(11)]);
  assert.equal(await copy(page), ";\n############\nS+..........\n");
});
