// Nothing that is made in the editor is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, drag, newContext, open, openTab, PHONE, press, reload, says } from "./browser.js";
import { cell, copy, draft, paste, titles, use } from "./editor.js";

const storedLevel = (page) => page.evaluate(() => JSON.parse(localStorage["huarong.draft"]).levels[0].text);
const PACK = { "huarong.draft": JSON.stringify({ levels: [..."abc"].map((title) => ({ title, text: "S+\n" })), index: 1 }) };

test("a removed level comes back after a reload, and a double click removes one", async () => {
  const page = await open(DESKTOP, "#edit", PACK);
  await page.dblclick("#remove");
  await reload(page);
  assert.deepEqual(await titles(page), ["1 a", "2 c"]);
  await press(page, "#restore");
  assert.deepEqual(await titles(page), ["1 a", "2 b", "3 c"]);
  await press(page, "#clear");
  await reload(page);
  await press(page, "#restore");
  assert.deepEqual(await titles(page), ["1 a", "2 b", "3 c"]);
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

test("a double click pastes once, in place of the untouched sample", async () => {
  const page = await open(DESKTOP, "#edit");
  await page.fill("#text", "S+");
  await page.dblclick("#paste");
  assert.deepEqual([await titles(page), await copy(page)], [["1 "], ";\nS+\n"]);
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

test("after a reload, Undo does not reach back to a removal", async () => {
  const page = await open(DESKTOP, "#edit", PACK);
  await press(page, "#remove");
  await use(page, "empty", 0);
  await reload(page);
  await page.keyboard.press("Control+z");
  assert.deepEqual([await titles(page), await page.isEnabled("#undo-edit")], [["1 a", "2 c"], false]);
});

test("a removal that an earlier release stored can be restored", async () => {
  const stored = '{"levels":[{"title":"a","text":"S+\\n"}],"index":0,"removed":[[{"title":"b","text":"+S\\n"}]]}';
  const page = await open(DESKTOP, "#edit", { "huarong.draft": stored });
  await press(page, "#restore");
  assert.deepEqual([await titles(page), await copy(page)], [["1 a", "2 b"], "; b\n+S\n"]);
});

test("a tab stays on its level when another removes or moves one", async () => {
  const context = await newContext(DESKTOP, PACK);
  const [one, other] = [await openTab(context, "#edit"), await openTab(context, "#edit")];
  await other.selectOption("#pack-level", { index: 0 });
  await press(other, "#remove");
  await one.locator("#pack-level option >> nth=2").waitFor({ state: "detached" });
  assert.equal(await one.inputValue("#name"), "b");
  await press(other, "#later");
  await says(one, "pack-level", "2 b");
  assert.deepEqual([await titles(one), await one.inputValue("#name"), await one.isEnabled("#later")], [["1 c", "2 b"], "b", false]);
  await press(one, "#earlier");
  assert.deepEqual(await titles(one), ["1 b", "2 c"]);
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${name}: a drag moves a red tile or paints free cells, and the rest stays`, async () => {
    for (const [tool, before, after] of [
      ["chosen", "S#_T..#\n", ".#_T.S#\n"],
      ["chosen", "S#S_T.#\n", ".#S_TS#\n"],
      ["order", ".#_T..#\n", "S#_*SS#\n"],
      ["chosen", "S#S#S#S\n", "S#S#S#S\n"],
      ["order", "S#S_.S#\n", ".#S_SS#\n"],
      ["target", ".#S_..#\n", "T#S_TT#\n"],
      ["empty", ".#ST..#\n", "_#S+__#\n"],
      ["wall", ".S_T...\n", "#S_T###\n"],
    ]) {
      const page = await open(device, "#edit", draft(before));
      await press(page, `label:has([value=${tool}])`);
      await drag(page, [cell(0), cell(1), cell(3), cell(6)]);
      assert.equal(await storedLevel(page), after);
    }
  });

  test(`${name}: a red tile that is dragged off the grid stays`, async () => {
    const page = await open(device, "#edit", draft("S+S\n"));
    await press(page, "label:has([value=chosen])");
    await drag(page, [cell(0), "#editor h1"]);
    assert.equal(await storedLevel(page), "S+S\n");
  });

  test(`${name}: a stroke that leaves the grid draws no line where it was away`, async () => {
    const page = await open(device, "#edit", draft(".....\nS+...\n"));
    await drag(page, [cell(0), "#editor h1", cell(4)]);
    assert.equal(await storedLevel(page), "#...#\nS+...\n");
  });
}

test("a piece that was cropped and replaced does not come back", async () => {
  for (const [tool, expected] of [["target", "T..\n...\n_S.\n"], ["empty", "_..\n...\n.ST\n"], ["chosen", "S..\n...\n_.T\n"]]) {
    const page = await open(DESKTOP, "#edit", draft("...\n...\n_ST\n"));
    await page.fill("#rows", "2");
    await page.keyboard.press("Tab");
    await use(page, tool, 0);
    await page.fill("#rows", "3");
    await page.keyboard.press("Tab");
    assert.equal(await copy(page), `;\n${expected}`);
  }
});

test("a copy goes when the level changes, but typed text stays", async () => {
  const page = await open(DESKTOP, "#edit", { "huarong.draft": PACK["huarong.draft"].replaceAll("S+", "S+.") });
  const shown = async () => [await page.textContent("#share-message"), await page.inputValue("#text")];
  for (const change of [
    () => press(page, cell(2)),
    () => page.fill("#name", "new"),
    () => page.selectOption("#pack-level", { index: 0 }),
    () => page.selectOption("#scope", "pack"),
  ]) {
    assert.match(await copy(page, "#copy-link"), /#play=/);
    await change();
    assert.deepEqual(await shown(), ["", ""]);
  }
  await page.fill("#text", "mine");
  await press(page, cell(2));
  assert.deepEqual(await shown(), ["", "mine"]);
});

/** Leaves no room for a single character more. */
const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count++) {
      try {
        localStorage[`x${count}`] = "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });

test("with a full storage, the page keeps saying so, and the work can be copied after a reload", async () => {
  const page = await open(DESKTOP, "#edit", draft("S+.\n"));
  await fillStorage(page);
  await page.fill("#name", "Precious, and much too long to fit");
  await press(page, "#dismiss");
  await use(page, "target", 1);
  await reload(page);
  await says(page, "unsaved", "Nothing is being saved");
  assert.equal(await copy(page, "#rescue"), "; Precious, and much too long to fit\nS_.\n");
  await page.evaluate(() => localStorage.removeItem("x0"));
  await use(page, "target", 2);
  assert.deepEqual([await page.isVisible("#unsaved"), await storedLevel(page)], [false, "S_T\n"]);
});

test("the oldest removed levels make room", async () => {
  const text = `${".".repeat(40)}\n`.repeat(40);
  const removed = Array.from({ length: 400 }, (_, index) => ({ levels: [{ id: `old${index}`, title: "old", text }], place: 0 }));
  const page = await open(DESKTOP, "#edit");
  // Stored by another page before this one opens, so large a value may not have arrived in time.
  await page.evaluate((stored) => (localStorage["huarong.draft"] = stored), JSON.stringify({ ...JSON.parse(PACK["huarong.draft"]), removed }));
  await reload(page);
  await page.selectOption("#pack-level", { index: 1 });
  assert.ok((await page.evaluate(() => localStorage["huarong.draft"].length)) > 600_000);
  const size = () => page.evaluate(() => localStorage["huarong.draft"].length);
  await press(page, "#remove");
  assert.ok((await size()) < 260_000);
  await fillStorage(page);
  await page.fill("#name", "a title that needs some room, of which there is none");
  assert.ok((await size()) < 130_000 && (await page.isHidden("#unsaved")));
  await press(page, "#restore");
  assert.equal(await page.inputValue("#name"), "b");
});
