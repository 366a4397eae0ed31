// Nothing that a player has done is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellOf, DESKTOP, followHint, levelNumber, linkTo, newContext, number, open, openTab, PHONE, press } from "./browser.js";
import { reload, says } from "./browser.js";

/** As the first release stored it. Never edit this. */
const FIRST_RELEASE = '{"level":5,"game":"huarong game 1\\n_ST\\n...\\nplayed u ll\\nundone d R\\nend\\n"}';

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${name}: each level reached keeps its game and its best stars`, async () => {
    const page = await open(device);
    while (await page.isEnabled("#hint")) await followHint(page);
    await press(page, "#restart");
    await followHint(page);
    await press(page, "#next");
    await followHint(page);
    await followHint(page);
    await page.selectOption("#level", { index: 0 });
    await reload(page);
    assert.deepEqual([await levelNumber(page), await number(page, "moves")], [1, 1]);
    assert.deepEqual(await page.locator("#level option").allInnerTexts(), ["1 ★★★ ", "2 ☆☆☆ "]);
    await page.selectOption("#level", { index: 1 });
    assert.equal(await number(page, "moves"), 2);
  });

  test(`${name}: what the first release stored opens whole, and Restart can be taken back`, async () => {
    const page = await open(device, "", { huarong: FIRST_RELEASE });
    assert.deepEqual([await levelNumber(page), await number(page, "moves"), await number(page, "par")], [5, 3, 5]);
    await press(page, "#restart");
    await reload(page);
    assert.deepEqual([await number(page, "moves"), await cellOf(page, ".chosen")], [0, 1]);
    for (let step = 0; step < 4; step++) await press(page, "#redo");
    await says(page, "verdict", "Solved in par!");
    assert.deepEqual([await page.locator("#level option").count(), await page.isVisible("#notice")], [5, false]);
  });
}

test("a held key acts once", async () => {
  const page = await open(DESKTOP);
  for (let repeat = 0; repeat < 15; repeat++) await page.keyboard.down("n");
  await page.focus("#next");
  for (let repeat = 0; repeat < 15; repeat++) await page.keyboard.down("Enter");
  assert.equal(await levelNumber(page), 3);
});

test("an older tab overwrites nothing", async () => {
  const context = await newContext(DESKTOP);
  // A frozen tab misses the news from the others.
  await context.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  const [older, newer] = [await openTab(context), await openTab(context)];
  for (let move = 0; move < 3; move++) await followHint(newer);
  for (let level = 1; level < 5; level++) await newer.click("#next");
  await followHint(newer);

  await older.click("#hint");
  await says(older, "message", "another tab");
  await followHint(older);
  assert.equal(await number(older, "moves"), 4);
  const latest = await openTab(context);
  assert.deepEqual([await levelNumber(latest), await number(latest, "moves")], [5, 1]);
});

test("an open tab follows another", async () => {
  const context = await newContext(DESKTOP);
  const [watcher, player] = [await openTab(context), await openTab(context)];
  await followHint(player);
  await says(watcher, "moves", "1");
});

test("a damaged save is reported and kept, and costs one game at most", async () => {
  for (const [stored, level] of [
    [{ huarong: FIRST_RELEASE.replace("u ll", "u uu") }, 5],
    [{ huarong: FIRST_RELEASE.slice(0, 30) }, 1],
    [{ huarong: FIRST_RELEASE.replace("5", '"five"') }, 1],
    [{ "huarong.current": "3", "huarong.game.3": "null" }, 3],
  ]) {
    const page = await open(DESKTOP, "", stored);
    await says(page, "notice", "is damaged");
    await followHint(page);
    await reload(page);
    assert.deepEqual([await levelNumber(page), await number(page, "moves"), await page.isVisible("#notice")], [level, 1, false]);
    assert.equal(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(".damaged")).length), 1);
  }
});

test("without storage, the player is warned and can go on", async () => {
  const context = await newContext(DESKTOP);
  await context.addInitScript(() => (Storage.prototype.setItem = () => JSON.parse("full")));
  const page = await openTab(context);
  await followHint(page);
  await says(page, "notice", "will not store");
  await page.click("#next");
  await page.selectOption("#level", { index: 0 });
  assert.equal(await number(page, "moves"), 1);
});

test("each tab reloads into its own level", async () => {
  const context = await newContext(DESKTOP);
  const [one, other] = [await openTab(context), await openTab(context)];
  await other.click("#next");
  await reload(one);
  assert.deepEqual([await levelNumber(one), await one.locator("#level option").count()], [1, 2]);
});

test("a double click on Next level makes no move in the next", async () => {
  const page = await open(DESKTOP, linkTo(`;\nS+\n;\n_....\n${".....\n".repeat(3)}S...T`));
  await press(page, ".chosen");
  await page.waitForSelector("#continue:focus");
  await page.dblclick("#continue");
  assert.deepEqual([await levelNumber(page), await number(page, "moves")], [2, 0]);
});

test("identical boards in a pack have saves of their own", async () => {
  const page = await open(DESKTOP, linkTo(";\nS_\n.T\n;\nS_\n.T"));
  await followHint(page);
  await press(page, "#next");
  assert.equal(await number(page, "moves"), 0);
});
