// Links: making them, opening them, and going from them back to the editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, DESKTOP, levelNumber, linkTo, open, press, reload, says } from "./browser.js";
import { cell, copy, draft, paste, titles } from "./editor.js";

const pack = (levels, index = 0) => ({ "huarong.draft": JSON.stringify({ levels, index }) });
/** Only their places tell the last two apart. */
const THREE = [["a", "S+.\n"], ["twin", "+S.\n"], ["twin", "+S.\n"]].map(([title, text]) => ({ title, text }));

async function editPlayed(page) {
  await press(page, "#edit-pack");
  await page.waitForSelector("#editor");
  return [await titles(page), await page.inputValue("#pack-level")];
}

test("Edit these levels opens the level being played, in a new tab too", async () => {
  const page = await open(DESKTOP, linkTo("; a\nS+\n; stuck\n_ST\n; c\n+S"));
  await press(page, "#next");
  const editor = await open(DESKTOP, new URL(await page.getAttribute("#edit-pack", "href")).hash);
  await reload(editor);
  assert.deepEqual([await titles(editor), await editor.inputValue("#name")], [["1 a", "2 stuck", "3 c"], "c"]);
});

test("Edit these levels adds no level twice, whatever was edited since", async () => {
  const page = await open(DESKTOP, "#edit", draft("S+.\n"));
  await page.fill("#name", "Mine ");
  await press(page, "#try");
  await press(page, "#edit-pack");
  await press(page, cell(2));
  await page.goBack();
  assert.deepEqual([(await editPlayed(page))[0].length, await copy(page)], [1, "; Mine\nS+#\n"]);
});

test("a copied link leads back to a level that was renamed since", async () => {
  const page = await open(DESKTOP, "#edit", pack(THREE));
  await page.selectOption("#scope", "pack");
  const link = await copy(page, "#copy-link");
  await page.fill("#name", "renamed");
  await page.goto(link);
  assert.deepEqual(await editPlayed(page), [["1 renamed", "2 twin", "3 twin"], "0"]);
});

test("the level being played opens once, after an undo or a removal", async () => {
  for (const [change, expected] of [
    ["#undo-edit", ["1 a", "2 twin", "3 twin"]],
    ["#remove", ["1 a", "2 twin!", "3 twin"]],
    ["#clear", ["1 a", "2 twin!", "3 twin"]],
  ]) {
    const page = await open(DESKTOP, "#edit", pack(THREE, 1));
    await page.fill("#name", "twin!");
    await press(page, "#try");
    await press(page, "#to-editor");
    await press(page, change);
    await page.goBack();
    assert.deepEqual([await editPlayed(page), await page.isEnabled("#restore")], [[expected, "1"], false], change);
  }
});

test("a copy of the pack names the levels that it leaves out", async () => {
  const page = await open(DESKTOP, "#edit", pack(["S_\n", "_ST\n", "S+\n"].map((text) => ({ title: "", text }))));
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page), ";\n_ST\n;\nS+\n");
  await says(page, "share-message", /Level 1 of the pack still needs a target, and is left out.$/);
  assert.ok((await copy(page, "#copy-link")).includes(linkTo(";\nS+\n")));
  await says(page, "share-message", "Level 2 of the pack has no solution");
});

test("a link that would not open is not made", async () => {
  const page = await open(DESKTOP, "#edit", pack(Array(1001).fill(THREE[0])));
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page, "#copy-link"), "");
  await says(page, "share-message", "at most 1000 levels, and the pack has 1001");
  await press(page, "#try");
  await says(page, "edit-message", "at most 1000 levels");
});

test("a link that is nearly right opens, or says what is wrong", async () => {
  const link = `${linkTo("; a\nS+\n; b\n+S\n")}&level=2`;
  for (const end of [".", " ", ").", "%20.", "。"]) {
    const page = await open(DESKTOP, link + end);
    assert.deepEqual([await levelNumber(page), await page.isVisible("#notice")], [2, false], end);
  }
  await (await open(DESKTOP, "#several.")).waitForSelector("#switch");
  await says(await open(DESKTOP, "#pla"), "notice", "This link is not whole");
  await says(await open(DESKTOP, `${link}0`), "notice", "level 20, which its pack does not have");
  const editor = await open(DESKTOP, "#edit%20");
  for (const words of [`Try <${address}${link}>.`, `${address}${link.replace("%2B", "\n%2B")} `]) {
    await paste(editor, words);
    await says(editor, "share-message", "Added 2 levels");
  }
});

test("Back to the game returns to the course that was being played, after a reload too", async () => {
  for (const hash of ["#several", linkTo("; a\nS+\n; b\n+S")]) {
    const page = await open(DESKTOP, hash);
    await press(page, "#next");
    const played = page.url();
    await press(page, "#to-editor");
    await page.waitForSelector("#editor");
    await reload(page);
    await press(page, "#to-game");
    await page.waitForSelector("#play");
    assert.deepEqual([page.url(), await levelNumber(page)], [played, 2]);
  }
});
