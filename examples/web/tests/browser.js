// Opens the page in headless Chromium. CHROMIUM names the browser if it is not on PATH, and
// SCREENSHOTS a folder to save pictures in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";
import { address, onPath, root } from "./server.js";

export { address, linkTo } from "./server.js";

export const DESKTOP = { viewport: { width: 1100, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
const errors = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});

export async function newContext(device, stored = {}) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  const context = await browser.newContext({ reducedMotion: "reduce", storageState, ...device });
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => errors.push(error.error()));
  return context;
}

export const loaded = (page) => page.waitForSelector("#loading", { state: "hidden" });

export async function openTab(context, hash = "") {
  const page = await context.newPage();
  await page.goto(address + hash);
  await loaded(page);
  return page;
}

export const open = async (device, hash, stored) => openTab(await newContext(device, stored), hash);
export const reload = (page) => page.reload().then(() => loaded(page));

/** Taps on a phone, and clicks elsewhere. */
export async function press(page, selector) {
  await (page.viewportSize().width === DESKTOP.viewport.width ? page.click(selector) : page.tap(selector));
}

export const number = async (page, id) => Number(await page.textContent(`#${id}`));
export const levelNumber = async (page) => Number(await page.inputValue("#level")) + 1;
export const cellOf = async (page, piece) => Number(await page.getAttribute(piece, "data-cell"));
export const tile = (cell) => `.tile[data-cell="${cell}"]`;

/** Waits until the text of `id` matches. */
export const says = (page, id, pattern) => page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();

export async function followHint(page) {
  await press(page, "#hint");
  await press(page, ".hinted");
}

/** Moves the mouse or a finger through the middles of `selectors`, and then `beyond` pixels further. */
export async function drag(page, selectors, [right, down] = [0, 0]) {
  const boxes = await Promise.all(selectors.map((selector) => page.locator(selector).boundingBox()));
  const points = boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  points.push({ x: points.at(-1).x + right, y: points.at(-1).y + down });
  if (page.viewportSize().width === DESKTOP.viewport.width) {
    await page.mouse.move(points[0].x, points[0].y);
    await page.mouse.down();
    for (const { x, y } of points) await page.mouse.move(x, y);
    return page.mouse.up();
  }
  const touch = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) {
    await touch.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function photograph(page, name) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), animations: "disabled" });
  }
}

// Runs the `huarong` command. HUARONG may name one that is already built.
export function native(args, input) {
  const [program, ...start] = process.env.HUARONG ? [process.env.HUARONG] : "cargo run --locked --quiet --features cli --".split(" ");
  return execFileSync(program, [...start, ...args.split(" ")], { cwd: path.join(root, "../.."), input, encoding: "utf8" });
}
