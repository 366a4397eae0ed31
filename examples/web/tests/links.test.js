// Links: making them, opening them, and going from them back to the editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, DESKTOP, levelNumber, linkTo, open, press, reload, says } from "./browser.js";
import { cell, copy, paste, titles } from "./editor.js";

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

test("editing a link adds the levels that the pack lacks, and says so", async () => {
  const page = await open(DESKTOP, "#edit", pack(THREE));
  await page.selectOption("#scope", "pack");
  const link = await copy(page, "#copy-link");
  await press(page, cell(2));
  await page.goto(link);
  assert.deepEqual([await editPlayed(page), await page.textContent("#edit-message")], [[["1 a", "2 twin", "3 twin", "4 a"], "3"], "Added 1 level. The pack already had 2 from the link."]);
  await page.selectOption("#scope", "level");
  assert.equal(await copy(page), "; a\nS+.\n");
  await page.goto(link);
  assert.deepEqual([(await editPlayed(page))[0].length, await page.textContent("#edit-message")], [4, "Added 0 levels. The pack already had 3 from the link."]);
});

test("Play and Play the pack play the pack as it is now, and editing it brings nothing back", async () => {
  const page = await open(DESKTOP, "#edit", pack(THREE));
  await press(page, "#try");
  await press(page, "#edit-pack");
  await press(page, "#remove");
  await page.fill("#name", "changed");
  await press(page, "#to-game");
  await page.waitForSelector("#play");
  await press(page, "#next");
  await reload(page);
  assert.deepEqual(await page.locator("#level option").allInnerTexts(), ["1 ☆☆☆ changed", "2 ☆☆☆ twin"]);
  assert.deepEqual(await editPlayed(page), [["1 changed", "2 twin"], "1"]);
});

test("every pasted link is added", async () => {
  const page = await open(DESKTOP, "#edit");
  await paste(page, `Try ${address}${linkTo("; a\nS+\n")}&level=1 and\n${address}${linkTo("; b\n+S\n")}&level=1.`);
  assert.deepEqual(await titles(page), ["1 a", "2 b"]);
});

test("a link to the pack names the levels that it leaves out", async () => {
  const page = await open(DESKTOP, "#edit", pack(["S_\n", "_ST\n", "S+\n"].map((text) => ({ title: "", text }))));
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page), ";\nS_\n;\n_ST\n;\nS+\n");
  assert.ok((await copy(page, "#copy-link")).includes(linkTo(";\nS+\n")));
  await says(page, "share-message", /Level 1 of the pack still needs a target.*Level 2 of the pack has no solution/);
});

test("a link that would not open is not made", async () => {
  const page = await open(DESKTOP, "#edit", pack(Array(1001).fill(THREE[0])));
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page, "#copy-link"), "");
  await says(page, "share-message", "at most 1000 levels, and the pack has 1001");
  await press(page, "#try");
  await page.waitForSelector("#play");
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

test("unfinished levels are read with blank lines, trailing blanks and a greeting", async () => {
  const page = await open(DESKTOP, "#edit");
  await paste(page, "Hi, try these...\n\n; a  \n\nS. \n\n..\n\n; b\nS+\t\n\nThanks!\n");
  assert.deepEqual((await titles(page)).map((title) => title.slice(0, 3)), ["1 a", "2 b"]);
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page), "; a\nS.\n..\n; b\nS+\n");
});

test("links and level text may be pasted together", async () => {
  const page = await open(DESKTOP, "#edit");
  const link = (title) => `${address}${linkTo(`; ${title}\nS+\n`)}&level=1`;
  await paste(page, `${link("a")}\n; b\n+S\n${link("c")}\n_ST\n...\n`);
  await page.selectOption("#scope", "pack");
  assert.equal(await copy(page), "; a\nS+\n; b\n+S\n; c\nS+\n;\n_ST\n...\n");
});
