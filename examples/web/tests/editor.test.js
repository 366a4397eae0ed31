// Making, sharing and playing levels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, drag, followHint, linkTo, native, number, open, PHONE, photograph, press, reload, says } from "./browser.js";
import { cell, copy, draft, heat, paste, use } from "./editor.js";

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${name}: the par, the obstacle and the heat map follow each edit`, async () => {
    const page = await open(device, "#edit", draft("_ST\n...\n"));
    assert.deepEqual([await page.textContent("#finding"), await heat(page)], ["Par 5", ["1", "0", "5", "4", "3", "6"]]);
    await use(page, "wall", 5);
    assert.match(await page.textContent("#finding"), /No solution.*row 1, column 2/);
    assert.match(await page.getAttribute(".is-fault", "aria-label"), /Row 1, column 2.*obstacle/);
    assert.deepEqual([await heat(page), await page.isEnabled("#try")], [["1", "0", "", "4", "3", ""], false]);
    await use(page, "target", 2);
    assert.equal(await page.textContent("#finding"), "Place a target.");
    await use(page, "target", 3);
    await use(page, "chosen", 4);
    await use(page, "empty", 3);
    assert.deepEqual([await page.textContent("#finding"), await copy(page)], ["Par 1", ";\n_..\n+S#\n"]);
    await press(page, "#undo-edit");
    await reload(page);
    assert.equal(await copy(page), ";\n_..\nTS#\n");
  });

  test(`${name}: a stroke paints walls, and one button finds the hardest setup`, async () => {
    const page = await open(device, "#edit");
    await drag(page, [cell(13), cell(14), cell(15)]);
    await page.fill("#cols", "7");
    await page.keyboard.press("Tab");
    const walls = (await copy(page)).slice(2);
    assert.equal(walls, "_......\n.S.#...\n.###...\n..#....\n...#...\n.....T.\n");
    const [, par, level] = /par (\d+)\n(.*)/s.exec(native("hardest", walls));
    await press(page, "#hardest");
    await says(page, "finding", `Par ${par}`);
    assert.equal(await copy(page), `;\n${level}`);
  });

  test(`${name}: a pack goes out as text or a link, comes back and is played, and titles stay text`, async () => {
    const title = '<img src=x onerror="throw 1"> 第一关 & #100%';
    const page = await open(device, "#edit", draft("S+\n"));
    await page.fill("#name", title);
    await paste(page, "Second\r\n\r\n_ S t\r\n. . .\r\n".replaceAll(" ", ","));
    await page.selectOption("#scope", "pack");
    const [text, link] = [await copy(page), await copy(page, "#copy-link")];
    assert.equal(text, `; ${title}\nS+\n; Second\n_ST\n...\n`);
    await paste(page, link);
    assert.equal(await copy(page), text + text);

    const friend = await open(device, new URL(link).hash);
    assert.deepEqual([await friend.textContent("#title"), await friend.locator("img").count()], [title, 0]);
    await press(friend, ".chosen");
    await friend.waitForSelector("#continue:focus");
    await press(friend, "#continue");
    await reload(friend);
    assert.deepEqual([await friend.textContent("#title"), await number(friend, "par")], ["Second", 5]);
  });

  test(`${name}: a level with several empty cells is made and won`, async () => {
    const page = await open(device, "#edit", draft("S...\n....\n_..T\n"));
    await use(page, "empty", 3);
    const par = Number(native("solve", await copy(page)));
    await says(page, "finding", new RegExp(`^Par ${par}$`));
    await press(page, "#try");
    await says(page, "par", new RegExp(`^${par}$`));
    for (let move = 0; move < par; move++) await followHint(page);
    await says(page, "verdict", "Solved in par!");
  });
}

test("a bad paste or link names its line and changes nothing", async () => {
  const page = await open(DESKTOP, "#edit");
  for (const [text, cause] of [["; a\nS+\n; b\n_ST\n.X.", "line 5, column 2"], ["", "line 1"], [`S+${".".repeat(39)}`, "level 1 is 1×41"]]) {
    await paste(page, text);
    await says(page, "share-message", cause);
    assert.deepEqual([await page.locator("#pack-level option").count(), await page.inputValue("#text")], [1, text]);
  }
  await says(await open(DESKTOP, linkTo("_ST\n..")), "notice", "line 2");
  await says(await open(DESKTOP, linkTo("_ST\n;\nS+")), "notice", "Level 1 of the pack has no solution");
  await says(await open(DESKTOP, "#edit", draft("_S\n.\n")), "notice", "is damaged");
});

test("the editor works by keys alone", async () => {
  const page = await open(DESKTOP, "#edit", draft("_ST\n...\n"));
  await page.focus("[name=tool]:checked");
  const keys = "Tab ArrowDown ArrowLeft Space Shift+Tab ArrowLeft Tab ArrowRight Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await copy(page), ";\n_ST\n#T.\n");
});

test("the page goes on while it plans, and a stale plan is never shown", async () => {
  const crowded = Array.from({ length: 900 }, (_, index) => ((index * index) % 211 < 9 ? "_" : ".") + (index % 30 === 29 ? "\n" : ""));
  const page = await open(DESKTOP, "#edit", draft(crowded.with(4, "S").with(898, "T").join("")));
  await says(page, "finding", /^Par \d+/);
  // Each click returns with the plan still to come, so planning leaves the page free.
  const findings = await page.evaluate(() =>
    [100, 101].map((index) => {
      document.querySelectorAll("#grid button")[index].click();
      return document.getElementById("finding").textContent;
    }),
  );
  assert.ok(findings.every((finding) => finding.startsWith("Planning…")), findings.join());
  await paste(page, "S+");
  await page.waitForTimeout(2500);
  assert.equal(await page.textContent("#finding"), "Par 1");
});

test("the editor shows a designed level", async () => {
  const page = await open(DESKTOP, "#edit");
  await paste(page, `; 横刀立马\n${native("generate --seed 3 --size 8x9 --symmetry mirror --par 70..90 --regret 10").replace(/^;.*\n/, "")}`);
  await says(page, "finding", /^Par [789]\d$/);
  await page.evaluate(() => scrollTo(0, 0));
  await photograph(page, "editor");
});

test("an order is made, and its tiles leave and come back", async () => {
  const page = await open(DESKTOP, "#edit", draft("T.S\n...\n.._\n"));
  await use(page, "order", 5);
  await says(page, "finding", /^Par 11$/);
  await press(page, "#try");
  await says(page, "proof", /^proven$/);
  while ((await page.locator(".chosen").count()) === 2) await followHint(page);
  await page.keyboard.press("Control+z");
  assert.equal(await page.locator(".chosen").count(), 2);
  while (await page.isEnabled("#hint")) await followHint(page);
  await says(page, "verdict", "Solved in par!");
});

test("what the editor says is true", async () => {
  const page = await open(DESKTOP, "#edit", draft("S..#_\n...#_\n..T#.\n"));
  await says(page, "finding", "Walls cut all the empty cells off");
  await press(page, "#copy-link");
  await says(page, "share-message", "Nothing was copied: the level has no solution");
  await paste(page, "S#+S");
  assert.match(await page.getAttribute(".is-fault", "aria-label"), /Row 1, column 1/);
  await paste(page, "_..#T\n.S...\n..#._\n_...T");
  assert.deepEqual([(await heat(page))[4], await page.locator(".is-target.is-cold").count()], ["+", 0]);
  await press(page, "#hardest");
  await says(page, "edit-message", "added as a new level");
  await page.selectOption("#pack-level", { index: 2 });
  await press(page, "#generate");
  const generated = await copy(page);
  assert.deepEqual([generated.match(/[_+]/g).length, generated.match(/[T+]/g).length], [3, 2]);
});

test("Play names the levels that it leaves out, until they are mended", async () => {
  const levels = ["S_\n", "_ST\n", "S+\n"].map((text) => ({ title: "", text }));
  const page = await open(DESKTOP, "#edit", { "huarong.draft": JSON.stringify({ levels, index: 2 }) });
  await press(page, "#try");
  await says(page, "notice", /Level 1 of the pack still needs a target.*Level 2 of the pack has no solution/);
  await press(page, "#to-editor");
  for (const index of [0, 1]) {
    await page.selectOption("#pack-level", { index });
    await use(page, "target", 1 - index);
  }
  await press(page, "#try");
  await page.waitForSelector("#play");
  assert.deepEqual([await page.isVisible("#notice"), await page.locator("#level option").count()], [false, 3]);
});

test("on a phone the result of a copy is in view", async () => {
  const page = await open({ ...PHONE, viewport: { width: 320, height: 568 } }, "#edit");
  await press(page, "#copy-link");
  const { y, height } = await page.locator("#share-message").boundingBox();
  assert.ok(y >= 0 && y + height <= 568);
});

test("the levels of a link open in the editor, and a key in the title touches no cell", async () => {
  const page = await open(DESKTOP, linkTo("; Mine\nS+"));
  await press(page, "#edit-pack");
  await says(page, "finding", "Par 1");
  await page.evaluate(() => {
    window.changes = 0;
    new MutationObserver(() => window.changes++).observe(document.querySelector("#editor .stage"), { subtree: true, attributes: true, childList: true });
  });
  await page.locator("#name").pressSequentially("!");
  assert.deepEqual([await page.evaluate(() => window.changes), await page.locator("#pack-level option:checked").innerText()], [0, "1 !Mine"]);
});

test("the editor says red tile, never chosen tile", async () => {
  const page = await open(DESKTOP, "#edit");
  for (const level of ["_ST", "_#ST", "_S#T", "__#ST", "__S..T", "_.T"]) {
    await paste(page, level);
    const said = `${await page.textContent("#finding")} ${await page.textContent("#share-message")}`;
    assert.ok(said.includes("red tile") && !said.includes("chosen"), said);
  }
});

test("a drag that starts on a wall leaves it, whatever piece the tool places", async () => {
  for (const [tool, expected] of [["chosen", "#S.\n._T\n"], ["target", "#T.\nS_T\n"], ["empty", "#_.\nS_T\n"]]) {
    const page = await open(DESKTOP, "#edit", draft("#..\nS_T\n"));
    await press(page, `label:has([value=${tool}])`);
    await drag(page, [cell(0), cell(1)]);
    assert.equal((await copy(page)).replace(/^;.*\n/, ""), expected);
  }
});
