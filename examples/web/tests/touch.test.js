// Playing on a narrow phone, and with hasty or foreign hands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellOf, DESKTOP, levelNumber, linkTo, number, open, PHONE, photograph, press, reload, says, tile } from "./browser.js";

const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const TWO_WAYS = linkTo(`._S_....\n${"........\n".repeat(6)}.......T`);

test("a touch off the middle of an arrow takes that arrow", async () => {
  const page = await open(NARROW, TWO_WAYS);
  const touch = await page.context().newCDPSession(page);
  for (const [way, destination] of [[2, 1], [3, 3]]) {
    for (const [right, down] of [[-4, 0], [4, 0], [0, 4], [-9, 9], [9, 9]]) {
      await press(page, ".chosen");
      const { x, y, width, height } = await page.locator(`.way[data-way="${way}"]`).boundingBox();
      const finger = { x: x + width / 2 + right, y: y + height / 2 + down, radiusX: 15, radiusY: 15 };
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [finger] });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      assert.equal(await cellOf(page, ".chosen"), destination, `${right}, ${down}`);
      await press(page, "#undo");
    }
  }
});

test("Escape or a second tap dismisses the question", async () => {
  const page = await open(NARROW, TWO_WAYS);
  for (const dismiss of [() => page.keyboard.press("Escape"), () => press(page, ".chosen")]) {
    await press(page, ".chosen");
    await says(page, "message", "Which way?");
    await dismiss();
    assert.deepEqual([await page.locator(".way").count(), await page.textContent("#message"), await number(page, "moves")], [0, "", 0]);
  }
});

test("the counters have room for three stars and a long par", async () => {
  for (const width of [320, 340, 360]) {
    const page = await open({ viewport: { width, height: 568 } }, "", { "huarong.current": "12", "huarong.stars.12": "3" });
    await says(page, "proof", /^proven$/);
    const room = await page.evaluate(() => {
      const [list, proof, par] = ["level", "proof", "par"].map((id) => document.getElementById(id));
      [proof.textContent, par.textContent] = ["unproven", "1234"];
      const [shown, word, figure, box] = [list, proof, par, par.parentElement].map((element) => element.getBoundingClientRect());
      list.style.cssText = "flex: none; width: auto; max-width: none";
      const needed = list.getBoundingClientRect().width;
      list.style.cssText = "";
      return { stars: needed <= shown.width, par: word.bottom <= figure.top + 1 && word.right <= box.right };
    });
    await photograph(page, `counters-${width}`);
    assert.deepEqual(room, { stars: true, par: true }, String(width));
  }
});

test("a win in par earns its stars while par is being planned, and a reload keeps the best par", async () => {
  const level = "##....#\n#.#T.#S\n_###...\n...##.#\n....#.S\n#.#_SS.\n_#S._._\n";
  const page = await open(DESKTOP, linkTo(level));
  const first = await page.evaluate(async (level) => {
    const game = new (await import("./pkg/huarong_web.js")).WebGame(level);
    game.think();
    return game.par.moves;
  }, level);
  await says(page, "proof", "unproven");
  const par = await number(page, "par");
  // The winning moves are made on a game of its own, and saved as if they had been played here.
  await page.evaluate(async (level) => {
    const game = new (await import("./pkg/huarong_web.js")).WebGame(level);
    while (game.think());
    for (let hint = game.hint(); hint; hint = game.hint()) game.fill(hint.destination, [-7, 7, -1, 1].indexOf(hint.destination - hint.origin));
    localStorage[`huarong.game.${level}`] = JSON.stringify({ game: game.save() });
  }, level);
  await reload(page);
  const shown = await page.evaluate(() => ["proof", "par", "stars"].map((id) => document.getElementById(id).textContent));
  assert.deepEqual([par < first, shown], [true, ["so far", String(par), "★★★"]]);
});

test("Solve says at once what it costs, and the rules say that red tiles leave", async () => {
  const page = await open(DESKTOP, linkTo("S....\n....S\n_...T"));
  assert.match(await page.innerText("#rules"), /leaves the board.*none with Solve/s);
  await press(page, "#solve");
  await says(page, "message", "Solve has moved");
  await page.keyboard.press("s");
  assert.match(await page.textContent("#message"), /earns no stars/);
  await press(page, "#restart");
  assert.doesNotMatch(await page.textContent("#message"), /earns no stars/);
});

test("on a phone, Play shows the header, and the hint of a large board can be seen", async () => {
  const text = `S${".".repeat(19)}\n${`${".".repeat(20)}\n`.repeat(18)}_${".".repeat(18)}T\n`;
  const page = await open(NARROW, "#edit", { "huarong.draft": JSON.stringify({ levels: [{ title: "", text }], index: 0 }) });
  await page.evaluate(() => scrollTo(0, 250));
  await press(page, "#try");
  await page.waitForSelector("#play");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await press(page, "#hint");
  const { y } = await page.locator(".hinted").boundingBox();
  const disc = await page.$eval(".hinted", (tile) => parseFloat(getComputedStyle(tile, "::after").width));
  await photograph(page, "large-hint");
  assert.ok(y >= 0 && y < NARROW.viewport.height && disc >= 26, `${y} ${disc}`);
});

test("the last level of a pack leads on, and Play starts a level that is won afresh", async () => {
  const page = await open(DESKTOP, "#pack", { "huarong.draft": JSON.stringify({ levels: [{ title: "", text: "S+\n" }], index: 0 }) });
  await press(page, ".chosen");
  await page.waitForSelector("#continue:focus");
  await press(page, "#continue");
  await press(page, "#try");
  await page.waitForSelector("#play");
  assert.deepEqual([await number(page, "moves"), await page.isVisible("#victory")], [0, false]);

  const friend = await open(DESKTOP, linkTo("S+"));
  await press(friend, ".chosen");
  await friend.waitForSelector("#continue:focus");
  await press(friend, "#continue");
  await friend.waitForSelector("#edit-pack", { state: "hidden" });
});

test("a double click on Next or Solve acts once", async () => {
  const page = await open(DESKTOP, linkTo(";\nS+\n;\nS_\n.T\n;\nS+"));
  await page.dblclick("#next");
  assert.equal(await levelNumber(page), 2);
  await page.dblclick("#solve");
  await says(page, "verdict", "Solved for you");
});

test("after Enter in the Level list, the arrow keys slide tiles", async () => {
  const page = await open(DESKTOP, linkTo(";\nS+\n;\nS.T\n_..\n;\nS+"));
  await page.focus("#level");
  for (const key of ["ArrowDown", "Enter", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual([await levelNumber(page), await number(page, "moves")], [2, 1]);
});

test("shortcuts work on a Cyrillic layout", async () => {
  const page = await open(DESKTOP, linkTo("S_\n.T"));
  await press(page, tile(0));
  await page.dispatchEvent("body", "keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  assert.equal(await number(page, "moves"), 0);
  await page.dispatchEvent("body", "keydown", { key: "к", code: "KeyR" });
  assert.equal(await number(page, "moves"), 1);
});

test("a tap selects a gap, a reload keeps it, and the rules explain it", async () => {
  const page = await open(NARROW, TWO_WAYS);
  assert.match(await page.innerText("#rules"), /dashed gap.*Other gap/s);
  await press(page, '.hole[data-cell="3"]');
  await reload(page);
  assert.deepEqual([await cellOf(page, ".gap"), await number(page, "moves")], [3, 0]);
  assert.doesNotMatch(await (await open(NARROW)).innerText("#rules"), /dashed/);
});

test("a double tap on an arrow makes one move", async () => {
  const page = await open(PHONE, linkTo("_S_.\n...T"));
  await press(page, ".chosen");
  const { x, y, width, height } = await page.locator('.way[data-way="2"]').boundingBox();
  for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + width / 2, y + height / 2);
  assert.deepEqual([await number(page, "moves"), await cellOf(page, ".chosen")], [1, 0]);
});

test("the mark of a hint goes with its message", async () => {
  const page = await open(DESKTOP, linkTo("_..\nS_T\n..."));
  for (const action of ["#switch", ".hole:not(.gap)", tile(8), "#undo"]) {
    await press(page, "#hint");
    await page.waitForSelector(".hinted");
    await press(page, action);
    assert.equal(await page.locator(".hinted").count(), 0, action);
  }
});

test("after any pick from the Level list, the arrow keys slide tiles", async () => {
  const keys = async (page, ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  for (const [pick, level] of [
    [(page) => page.focus("#level").then(() => page.selectOption("#level", { index: 1 })), 2],
    [(page) => page.focus("#level").then(() => keys(page, "3")), 3],
    [(page) => page.click(".counters label", { position: { x: 12, y: 12 } }), 1],
    [(page) => page.focus("#level").then(() => keys(page, "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowRight")), 3],
  ]) {
    const page = await open(DESKTOP, linkTo(";\nS.T\n_..\n".repeat(4)));
    await pick(page);
    await keys(page, "ArrowDown");
    assert.deepEqual([await levelNumber(page), await cellOf(page, ".chosen")], [level, 3], String(pick));
  }
});

test("on a phone a small board takes most of the width, and the rules say what proven means", async () => {
  for (const device of [PHONE, NARROW, { ...PHONE, viewport: { width: 375, height: 667 } }]) {
    for (const hash of ["", linkTo("S_\n.T")]) {
      const page = await open(device, hash);
      const share = (await page.locator("#play .frame").boundingBox()).width / device.viewport.width;
      await photograph(page, `small-${device.viewport.width}-${hash.length}`);
      assert.ok(share > 0.8, `${device.viewport.width} ${hash}: ${share}`);
      assert.match(await page.innerText("#rules"), /proven once no shorter win can exist/);
    }
  }
});

test("Solve says that it plans, and what it costs, before it moves", async () => {
  const page = await open(DESKTOP, linkTo("S....\n....S\n_...T"));
  const said = await page.evaluate(() => {
    document.querySelector("#solve").click();
    return [document.querySelector("#message").textContent, document.querySelector("#moves").textContent];
  });
  assert.match(said.join("/"), /^(Planning… )?A win with Solve earns no stars.\/0$/);
});

test("on a short phone the goal is in view, and a notice leaves the buttons free", async () => {
  const page = await open({ ...PHONE, viewport: { width: 390, height: 664 } }, linkTo("_ST\n;\n_ST\n...\n;\nS+"));
  await says(page, "notice", "has no solution");
  await photograph(page, "short-phone");
  assert.match(await page.$eval("#message", (line) => getComputedStyle(line, "::before").content), /red tile to a green ring/);
  for (const id of ["message", "hint", "solve", "next"]) {
    const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
    assert.equal(await page.evaluate((point) => document.elementFromPoint(...point)?.closest("[id]").id, [x + width / 2, y + height / 2]), id);
  }
});

test("a disc hides neither the red tile nor the ring", async () => {
  const page = await open(DESKTOP, linkTo("_S+\n..."));
  const layer = (selector) => page.$eval(selector, (piece) => Number(getComputedStyle(piece).zIndex));
  await press(page, ".chosen");
  await photograph(page, "way-on-ring");
  assert.ok((await layer("#board .target")) > (await layer(".way")));
  await press(page, "#hint");
  await page.waitForSelector(".hinted");
  await photograph(page, "red-hint");
  assert.equal(await page.$eval(".chosen", (tile) => getComputedStyle(tile, "::after").translate), "147%");
});
