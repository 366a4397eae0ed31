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
  test(`${name}: a drag carries a piece or paints free cells, and the rest stays`, async () => {
    for (const [tool, before, after] of [
      ["chosen", "S#_T..#\n", ".#_T.S#\n"],
      ["chosen", "S#S_T.#\n", ".#S_TS#\n"],
      ["order", ".#_T..#\n", "S#_*SS#\n"],
      ["chosen", "S#S#S#S\n", "S#S#S#S\n"],
      ["order", "S#S_.S#\n", ".#S_SS#\n"],
      ["target", ".#S_..#\n", "T#*+TT#\n"],
      ["target", "T.T.T.#\n", "..T.TT#\n"],
      ["empty", "_#S_..#\n", ".#S_._#\n"],
      ["empty", "S#_T..#\n", ".#_T.S#\n"],
      ["wall", "+#S...#\n", "T#S.._#\n"],
      ["target", "+#S...#\n", "_#S..T#\n"],
      ["empty", ".#ST..#\n", "_#S+__#\n"],
      ["wall", ".S_T...\n", "#S_T###\n"],
    ]) {
      const page = await open(device, "#edit", draft(before));
      await press(page, `label:has([value=${tool}])`);
      await drag(page, [cell(0), cell(1), cell(3), cell(6)]);
      assert.equal(await storedLevel(page), after);
    }
  });

  test(`${name}: a press that moves a little is a tap, and one that ends between two cells is not`, async () => {
    const page = await open(device, "#edit", draft("S.+S\n"));
    await press(page, "label:has([value=order])");
    const { width } = await page.locator(cell(0)).boundingBox();
    await drag(page, [cell(0)], [width / 2 + 2, 0]);
    assert.match(await storedLevel(page), /^(S\.|\.S)\+S/);
    await drag(page, [cell(3)], [3, 2]);
    assert.match(await storedLevel(page), /\+\.\n/);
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
  const shown = async () => [await page.textContent("#share-message"), await page.inputValue("#copied")];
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
  await copy(page);
  assert.equal(await page.inputValue("#text"), "mine");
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
  const before = await page.locator("#grid").boundingBox();
  await page.fill("#name", "Precious, and much too long to fit");
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual([await page.isVisible("#notice"), await page.locator("#grid").boundingBox()], [true, before]);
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

test("what a full storage offers to copy pastes back, with its unfinished levels", async () => {
  const levels = [{ title: "half", text: "S.\n" }, { title: "", text: "..\n#.\n" }, { title: "whole", text: "S+\n" }];
  const page = await open(DESKTOP, "#edit", { "huarong.draft": JSON.stringify({ levels, index: 0 }) });
  await fillStorage(page);
  await page.fill("#name", "half done, and much too long to fit");
  const [text, other] = [await copy(page, "#rescue"), await open(DESKTOP, "#edit")];
  await paste(other, text);
  await other.selectOption("#scope", "pack");
  assert.deepEqual([await copy(other), (await titles(other)).length], [text, 3]);
});

test("a pack never grows past what can be pasted, and what does not fit stays in the box", async () => {
  const page = await open(DESKTOP, "#edit");
  await paste(page, `${";\nS+\n".repeat(1000)}; last\n+S\n`);
  assert.deepEqual([(await titles(page)).length, await page.inputValue("#text")], [1000, "; last\n+S\n"]);
  for (const button of ["#add", "#hardest"]) {
    await press(page, button);
    await says(page, "edit-message", "at most 1000 levels");
  }
  await press(page, "#paste");
  await says(page, "share-message", "Nothing was added: a pack holds at most 1000");
  await press(page, "#try");
  await page.locator("#level option >> nth=999").waitFor({ state: "attached" });
});

test("clearing the untouched sample pushes no real removal out", async () => {
  const levels = Array(200).fill({ title: "big", text: `${".".repeat(40)}\n`.repeat(40) });
  const page = await open(DESKTOP, "#edit");
  await paste(page, levels.map(({ title, text }) => `; ${title}\n${text}`).join(""));
  for (const button of ["#clear", "#add", "#remove", "#clear", "#restore"]) await press(page, button);
  assert.equal((await titles(page)).length, 200);
});

test("a tab with unsaved work keeps what another has saved since", async () => {
  const context = await newContext(DESKTOP, PACK);
  const [one, other] = [await openTab(context, "#edit"), await openTab(context, "#edit")];
  await fillStorage(one);
  await one.fill("#name", "mine, and much too long to fit");
  await one.waitForSelector("#unsaved");
  await one.evaluate(() => localStorage.removeItem("x0") ?? localStorage.setItem("freed", "1"));
  await other.waitForFunction(() => localStorage.freed, null, { polling: 50 });
  await other.fill("#name", "theirs");
  for (const page of [one, other]) {
    await page.locator("#pack-level option >> nth=3").waitFor({ state: "attached" });
    assert.deepEqual(await titles(page), ["1 a", "2 mine, and much too long to fit", "3 c", "4 theirs"]);
  }
});

test("the hardest setup is a new level, and the designer's own stays", async () => {
  const page = await open(DESKTOP, "#edit", draft("_ST\n...\n"));
  await press(page, "#hardest");
  await reload(page);
  assert.deepEqual([(await titles(page)).length, await storedLevel(page)], [2, "_ST\n...\n"]);
});
