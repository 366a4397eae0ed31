// Plays the built page in headless Chromium. CHROMIUM names the browser if it is not on PATH, and
// SCREENSHOTS a folder to save pictures in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const here = import.meta.dirname;

const server = createServer(async (request, response) => {
  const file = path.join(here, new URL(request.url, "http://localhost").pathname);
  const content = await readFile(file).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(content);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close().then(() => server.close()));

async function open(options) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.waitForSelector(".chosen");
  return page;
}

const number = async (page, id) => Number(await page.textContent(`#${id}`));
const cellOf = async (page, piece) => Number(await page.getAttribute(piece, "data-cell"));

async function photograph(page, name) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), animations: "disabled" });
  }
}

async function assertWonInPar(page) {
  await page.waitForSelector("#victory");
  assert.equal(await number(page, "moves"), await number(page, "par"));
  assert.equal(await cellOf(page, ".chosen"), await cellOf(page, ".target"));
}

function native(args, input) {
  const command = ["run", "--quiet", "--features", "cli", "--", ...args.split(" ")];
  return execFileSync("cargo", command, { cwd: path.join(here, "../.."), input, encoding: "utf8" });
}

const level = (page, n) => page.evaluate(async (n) => (await import("./pkg/huarong_web.js")).generateLevel(n), n);

test("a seed gives the same level in the browser as natively", async () => {
  const page = await open();
  for (const seed of [8, 9, 1000]) {
    const expected = native(`generate --seed ${seed} --size 8x8 --par 48..62 --regret 14`);
    assert.equal(await level(page, seed), expected.replace(/^;.*\n/, ""));
  }
});

test("the native solution wins with the arrow keys", async () => {
  const page = await open();
  const keys = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
  const [, moves] = native("solve --moves", await level(page, 1)).trim().split(" ");
  for (const move of moves.toLowerCase()) await page.keyboard.press(keys[move]);
  await assertWonInPar(page);
  await photograph(page, "won");
  await page.keyboard.press("Enter");
  assert.deepEqual([await number(page, "level"), await number(page, "moves")], [2, 0]);
});

test("hints win by mouse, through undo, redo and a reload", async () => {
  const page = await open({ viewport: { width: 1000, height: 760 }, reducedMotion: "reduce" });
  for (let skipped = 0; skipped < 5; skipped++) await page.click("#next");
  for (let move = 1; move <= (await number(page, "par")); move++) {
    await page.click("#hint");
    if (move === 5) await photograph(page, "desktop");
    await page.click(".hinted");
    if (move === 3) {
      await page.click("#undo");
      await page.reload();
      await page.waitForSelector(".chosen");
      assert.equal(await number(page, "moves"), 2);
      await page.click("#redo");
    }
  }
  await assertWonInPar(page);
});

test("a tap, a swipe and then auto-solve win on a phone", async () => {
  const page = await open({ viewport: { width: 375, height: 667 }, hasTouch: true, reducedMotion: "reduce" });
  await page.tap("#hint");
  await page.tap(".hinted");
  await photograph(page, "phone");

  const [, moves] = native("solve --moves", await level(page, 1)).toLowerCase().split(" ");
  const [right, down] = { u: [0, -70], d: [0, 70], l: [-70, 0], r: [70, 0] }[moves[1]];
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 187, y: 330 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 187 + right, y: 330 + down }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => document.getElementById("moves").textContent === "2");

  await page.keyboard.press("s");
  await assertWonInPar(page);
});
