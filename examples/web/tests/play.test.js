// Playing: by mouse, touch and keys, and what the page says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, cellOf, DESKTOP, drag, followHint, levelNumber, linkTo, native, newContext, number } from "./browser.js";
import { open, PHONE, photograph, press, reload, says, tile } from "./browser.js";

const level = (page, n) => page.evaluate(async (n) => (await import("./pkg/huarong_web.js")).generateLevel(n), n);

test("a seed gives the same level in the browser as natively", async () => {
  const page = await open(DESKTOP);
  for (const seed of [8, 9, 1000]) {
    const expected = native(`generate --seed ${seed} --size 8x8 --par 48..62 --regret 14..18`);
    assert.equal(await level(page, seed), expected.replace(/^;.*\n/, ""));
  }
  for (let seed = 1; seed <= 200; seed++) assert.match(await level(page, seed), /S/);
});

test("the native solution wins with the arrow keys, and the rules then go", async () => {
  const page = await open(DESKTOP);
  assert.match(await page.innerText("#rules"), /slide into the gap.*Striped walls.*Par is/s);
  const keys = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
  const [, moves] = native("solve --moves", await level(page, 1)).trim().split(" ");
  for (const move of moves.toLowerCase()) await page.keyboard.press(keys[move]);
  await page.waitForSelector("#continue:focus");
  assert.deepEqual([await page.textContent("#stars"), await page.isVisible("#rules")], ["★★★", false]);
  await photograph(page, "won");
  await page.keyboard.press("Enter");
  assert.deepEqual([await levelNumber(page), await number(page, "moves")], [2, 0]);
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${name}: hints win in par, through undo, a reload and redo`, async () => {
    const page = await open(device);
    await press(page, "#next");
    for (let move = 1; move <= (await number(page, "par")); move++) {
      await followHint(page);
      if (move !== 3) continue;
      await press(page, "#undo");
      await reload(page);
      assert.equal(await number(page, "moves"), 2);
      await press(page, "#redo");
      await press(page, "#hint");
      await photograph(page, name);
    }
    await says(page, "verdict", "Solved in par!");
    assert.equal(await cellOf(page, ".chosen"), await cellOf(page, ".target"));
  });

  test(`${name}: Solve earns no stars, even if its moves are redone`, async () => {
    const page = await open(device, linkTo("S_\n.T"));
    await press(page, "#solve");
    await says(page, "verdict", "Solved for you");
    await press(page, "#restart");
    await reload(page);
    for (let move = 0; move < 4; move++) await press(page, "#redo");
    await says(page, "stars", "☆☆☆");
    await press(page, "#restart");
    for (let move = 0; move < 4; move++) await followHint(page);
    await says(page, "stars", "★★★");
  });

  test(`${name}: a drag moves the tile under it, or none`, async () => {
    const page = await open(device, linkTo("S._\n..T"));
    await drag(page, [tile(3)], [60, 0]);
    await says(page, "message", "no gap");
    assert.equal(await number(page, "moves"), 0);
    await drag(page, [".chosen"], [60, 0]);
    assert.deepEqual([await number(page, "moves"), await cellOf(page, ".chosen")], [2, 1]);
  });

  test(`${name}: any tile that the gap can reach answers a tap, and the others say why not`, async () => {
    const page = await open(device, linkTo("_..#.\n.S.##\n..T.."));
    await press(page, tile(4));
    await says(page, "message", "No gap can get");
    await press(page, ".wall >> nth=0");
    await says(page, "message", "Walls never move");
    await press(page, tile(14));
    assert.deepEqual([await number(page, "moves"), await cellOf(page, ".chosen")], [6, 6]);
    await press(page, "#undo");
    await press(page, ".chosen");
    assert.deepEqual([await number(page, "moves"), await cellOf(page, ".chosen")], [2, 1]);
  });
}

test("only the left button moves a tile", async () => {
  const page = await open(DESKTOP, linkTo("S_\n.T"));
  for (const button of ["right", "middle"]) await page.click(".chosen", { button });
  assert.equal(await number(page, "moves"), 0);
});

test("the winning tap does not press the button that appears under it", async () => {
  const pack = linkTo(";\n...\n...\n.S+\n...\n;\nS+");
  const rehearsal = await open(PHONE, pack);
  await rehearsal.tap(".chosen");
  const { x, y, width, height } = await rehearsal.locator("#continue").boundingBox();
  const page = await open({ ...PHONE, reducedMotion: "no-preference" }, pack);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForSelector("#continue:focus");
  assert.deepEqual([await levelNumber(page), await number(page, "moves")], [1, 1]);
});

test("several gaps can be played by keys alone", async () => {
  const page = await open(DESKTOP, linkTo("_..\nS_T\n..."));
  await says(page, "par", /^5$/);
  for (const key of ["g", "ArrowRight", "g", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await says(page, "verdict", "Solved in par!");
});

test("the page fits small screens, and its words can be read", async () => {
  for (const [width, height, fontSize] of [[320, 568, 16], [390, 844, 32], [844, 390, 16], [1100, 720, 16]]) {
    for (const hash of ["", linkTo(`; ${"long".repeat(40)}\n_..\nS_T\n...`), "#edit"]) {
      const page = await open({ viewport: { width, height } }, hash, { "huarong.current": "8" });
      await page.addStyleTag({ content: `html { font-size: ${fontSize}px }` });
      await photograph(page, `${width}x${height}${hash.slice(0, 5).replace("#", "-")}`);
      const mustFit = hash === "#edit" || (hash && fontSize > 16) ? ".frame" : ".frame, nav button";
      const faults = await page.evaluate((mustFit) => {
        const isFaulty = (element) => {
          const { left, right, bottom } = element.getBoundingClientRect();
          const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
          const isTiny = hasText && parseFloat(getComputedStyle(element).fontSize) < 11;
          return isTiny || left < 0 || right > innerWidth || (element.matches(mustFit) && bottom > innerHeight);
        };
        const shown = [...document.body.querySelectorAll("*")].filter((element) => element.checkVisibility());
        return shown.filter(isFaulty).map((element) => element.outerHTML.slice(0, 60));
      }, mustFit);
      assert.deepEqual(faults, [], `${width}×${height} ${hash}`);
    }
  }
});

test("a file that fails to load is reported", async () => {
  for (const missing of ["**/*.wasm", "**/huarong_web.js", "**/main.js", "**/play.js"]) {
    const page = await (await newContext(DESKTOP)).newPage();
    await page.route(missing, (route) => route.fulfill({ status: 404 }));
    await page.goto(address);
    await says(page, "loading", "could not be loaded");
  }
});

test("the course with several gaps has proven pars, and progress of its own", async () => {
  const page = await open(DESKTOP);
  await page.click("#next");
  await page.click("#to-other");
  await page.waitForSelector("#switch");
  await says(page, "proof", /^proven$/);
  while (await page.isEnabled("#hint")) await followHint(page);
  await says(page, "stars", "★★★");
  assert.equal(await levelNumber(page), 1);
  const generate = (last) => import("./pkg/huarong_web.js").then((web) => Array.from({ length: last }, (_, index) => web.generateMultiLevel(index + 1)));
  const levels = await page.evaluate(generate, 24);
  assert.equal(levels[8], native("generate --seed 9 --empties 3 --par 29..44").replace(/^;.*\n/, ""));
});

test("where a tap could go two ways, the player chooses", async () => {
  const page = await open(PHONE, linkTo("_S_+"));
  await press(page, ".chosen");
  assert.deepEqual([await page.locator(".way").count(), await number(page, "moves")], [2, 0]);
  await photograph(page, "ways");
  await press(page, '.way[data-way="3"]');
  await press(page, ".chosen");
  await page.keyboard.press("ArrowRight");
  await says(page, "verdict", "Solved in par!");
});

test("a win by hand earns stars once the moves of Solve are undone", async () => {
  const page = await open(DESKTOP, linkTo("S_\n.T"));
  await followHint(page);
  await press(page, "#solve");
  await says(page, "verdict", "Solved for you");
  for (let move = 0; move < 3; move++) await page.keyboard.press("Control+z");
  for (let move = 0; move < 3; move++) await followHint(page);
  await says(page, "stars", "★★★");
});

test("Escape gives the keys back to the board, and the 100th move does not shift it", async () => {
  const page = await open({ viewport: { width: 320, height: 568 } }, linkTo("_..\n...\nS.T"));
  await page.focus("#level");
  await page.keyboard.press("Escape");
  const before = await page.locator("#board").boundingBox();
  for (let move = 0; move < 100; move++) await page.keyboard.press(move % 2 ? "ArrowRight" : "ArrowLeft");
  assert.deepEqual([await number(page, "moves"), await page.locator("#board").boundingBox()], [100, before]);
});
