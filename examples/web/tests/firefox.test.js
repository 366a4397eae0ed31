// The main jobs, in Firefox. FIREFOX names the browser if it is not on PATH.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { address, linkTo, onPath } from "./server.js";

const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox") });
const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error));
after(() => browser.close());

const says = (id, words) => page.waitForFunction((id, words) => document.getElementById(id).textContent.includes(words), {}, id, words);

async function open(hash) {
  await page.goto("about:blank");
  await page.goto(address + hash);
  await page.waitForSelector("#loading", { hidden: true });
}

async function drag(from, to) {
  const [start, end] = await Promise.all([from, to].map(async (selector) => (await page.$(selector)).clickablePoint()));
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
}

test("a level is played by hint, key and drag, and is saved", async () => {
  await open(linkTo("S_T\n..."));
  await page.click("#hint");
  await page.locator(".hinted").click();
  await page.keyboard.press("ArrowUp");
  await page.reload();
  await says("moves", "2");
  await page.click("#restart");
  await says("moves", "0");
  await drag(".chosen", ".target");
  await says("moves", "1");
  await page.click("#solve");
  await says("verdict", "Solved for you");
  assert.deepEqual(errors, []);
});

test("a level is drawn, made an order, copied and played", async () => {
  const cell = (index) => `#grid button:nth-child(${index + 1})`;
  await open("#edit");
  await page.type("#text", "T.S\n...\n.._\n...");
  await page.click("#paste");
  await drag(cell(9), cell(11));
  await page.click("label:has([value=order])");
  await page.click(cell(5));
  await says("finding", "Par 11");
  await page.click("#copy-text");
  assert.equal(await page.$eval("#copied", (box) => box.value), ";\nT.S\n..S\n.._\n###\n");
  await page.click("#try");
  await says("proof", "proven");
  await page.click("#solve");
  await says("verdict", "Solved for you");
  assert.deepEqual(errors, []);
});
