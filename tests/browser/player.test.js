// The player, the practice, and how computed tables are laid out.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PHONE, assertAccessible, assertNoSidewaysScroll, build, open, repository, tabTo } from "./support.js";

const read = (name) => fs.readFileSync(path.join(repository, name), "utf8");
const lesson = (...cells) =>
  ["# Views\n@ckb دیمەنەکان\n@fa نماها", ...['load("p.star", "again", "deep", "town", "level", "maze", "tiles")', ...cells]
    .map((cell) => `\`\`\`search\n${cell}\n\`\`\``)].join("\n\n");

const course = build({
  files: {
    "lessons/course.toml": 'languages = ["en", "ckb", "fa"]',
    "lessons/names.toml": read("tests/sample/lessons/names.toml"),
    "lessons/p.star": read("tests/views/problems.star"),
    "lessons/player.md": lesson("player(astar(again))", "player(astar(again))"),
    "lessons/practice.md": lesson("practice(astar(level), astar(again))"),
    "lessons/quizzed.md": `${lesson("practice(astar(level))")}\n\n::: quiz\n1 + 1?\n\n- [x] 2\n- [ ] 3\n:::`,
    "lessons/passes.md": lesson('practice(iddfs(deep, goal="C"))'),
    "lessons/maze.md": lesson("practice(greedy(maze))"),
    "lessons/tree.md": lesson("player(astar(tiles))"),
    "lessons/long.md": lesson("player(bfs(problem(1, 2000, lambda n: [(2 * n, 1), (2 * n + 1, 1)])))"),
    "lessons/tables.md": lesson(
      'trace(ucs(town), columns=["round", "open", "sums"], entries="path")',
      'trace(ucs(town), entries="heap")',
      'trace(greedy(maze), columns=["taken"], rounds=1)',
      "cell_table(astar(maze))",
      "trace(astar(town))",
      'trace(astar(town), entries="path")',
      "show(compare(bfs(town), astar(town)), audit(again), audit(again).edges, mark(bfs(town), ['Park']))",
      'table([["", "x"], ["a", None]])',
    ),
  },
});

const visit = (t, name, lang, options) => open(t, course.url(`${name}.html?lang=${lang}`), options);
const firstBoard = (page) => page.locator(".view-board:visible").first();
const press = (board, action) => board.locator(`[data-action=${action}]`).dispatchEvent("click");
const list = (board, name) => board.locator(`[data-list=${name}] > *`).allTextContents();
const told = (board) => board.locator(".board-told").textContent();
const choice = (board, name) => board.locator("[data-choice]", { hasText: new RegExp(`^${name} `) });
const node = (board, name) => board.locator("[data-node]", { hasText: new RegExp(`^${name}`) });
const marked = async (board, mark) =>
  (await board.locator(`[data-node].${mark}`).allTextContents()).map((text) => text.match(/[A-Z]/)[0]).sort().join("");

test("the buttons and the slider move the figure, the lists and the narration together", async (t) => {
  const board = firstBoard(await visit(t, "player", "en"));
  await press(board, "back");
  assert.deepEqual([await list(board, "open"), await list(board, "closed")], [["S (0)"], []]);
  for (let round = 0; round < 3; round++) await press(board, "forward");
  assert.match(await told(board), /^Round 3: .*A is reopened/);
  assert.deepEqual([await list(board, "open"), await list(board, "closed")], [["A (2)", "G (6)"], ["S", "B"]]);
  assert.deepEqual([await marked(board, "is-current"), await marked(board, "is-open")], ["B", "AG"]);

  await board.locator("input").fill("5");
  assert.equal(await marked(board, "is-path"), "ABGS");
  assert.equal(await board.locator("[data-from].is-path").count(), 3);
  assert.deepEqual(await board.locator("[data-list] del").allTextContents(), ["G (6)"]);
  await press(board, "back");
  assert.deepEqual([await marked(board, "is-path"), await list(board, "open")], ["", ["G (5)", "G (6)"]]);
});

test("play runs to the end, and can be paused", async (t) => {
  const page = await visit(t, "player", "en");
  const board = firstBoard(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(board, "play");
  await page.clock.runFor(1700);
  assert.equal(await board.locator("[data-action=play]").textContent(), "Pause");
  await press(board, "play");
  await page.clock.runFor(10_000);
  assert.match(await told(board), /^Round 2/);
  await press(board, "play");
  await page.clock.runFor(10_000);
  assert.match(await told(board), /^Round 5/);
  assert.equal(await board.locator("[data-action=play]").textContent(), "Play");
});

test("the copies in other languages keep step, and an equal player does not", async (t) => {
  const page = await visit(t, "player", "ckb");
  await page.evaluate(() => window.wanaViews.start(document));
  await tabTo(page, firstBoard(page).locator("input"));
  await page.keyboard.press("ArrowUp");
  await press(firstBoard(page), "forward");
  const rounds = await page.locator(".board-told b").allTextContents();
  assert.deepEqual(rounds.slice(0, 4), ["Round 2", "خولی 2", "دور ۲", "Start"]);
});

test("a widget added later starts on request", async (t) => {
  const page = await visit(t, "player", "en");
  await page.evaluate((html) => {
    const view = new DOMParser().parseFromString(html, "text/html").querySelector(".view");
    document.querySelector("main").prepend(view);
    window.wanaViews.start(view);
  }, fs.readFileSync(path.join(course.root, "site/maze.html"), "utf8"));
  await firstBoard(page).locator("[data-choice]").click();
  assert.match(await told(firstBoard(page)), /^Right/);
});

test("the tree of a puzzle grows as it is searched", async (t) => {
  const board = firstBoard(await visit(t, "tree", "en"));
  assert.equal(await board.locator("[data-node]:not(.is-hidden)").count(), 1);
  await press(board, "forward");
  assert.equal(await board.locator("[data-node]:not(.is-hidden)").count(), 4);
});

test("a long run lists only the head of OPEN and the tail of CLOSED", async (t) => {
  const board = firstBoard(await visit(t, "long", "en"));
  await board.locator("input").fill("1500");
  const [waiting, closed] = [await list(board, "open"), await list(board, "closed")];
  assert.deepEqual([waiting[0], waiting.at(-1), closed[0], closed.at(-1)], ["1501", "+1451", "+1450", "1500"]);
});

test("the practice explains wrong picks, accepts a tie and keeps the score", async (t) => {
  const page = await visit(t, "practice", "en");
  const board = firstBoard(page);
  await node(board, "G").click();
  assert.match(await told(board), /not in OPEN/);
  assert.equal(await marked(board, "is-wrong"), "G");
  await node(board, "S").click();
  await node(board, "S").click();
  assert.match(await told(board), /^S has been expanded already/);
  await choice(board, "A").click();
  assert.match(await told(board), /^No mistake: A ties.*oldest entry first.*Round 2: B ties with A/);
  await choice(board, "G").click();
  assert.match(await told(board), /^Not yet: G has f = 4.*Even a goal waits/);
  await assertAccessible(page);
  await press(board, "reveal");
  await choice(board, "G").click();
  assert.match(await told(board), /Wrong picks: 3\. Rounds shown to you: 1\./);

  await press(board, "another");
  assert.match(await board.locator(".board-title").textContent(), /Problem 2 of 2/);
  for (const name of "SABA") await choice(board, name).click();
  await choice(board, "G").first().click();
  assert.match(await told(board), /stale/);
  await node(board, "G").click();
  assert.match(await told(board), /^Right.*Wrong picks: 1\./);
});

test("a deepening practice goes on into the next pass, where a stack has no ties", async (t) => {
  const board = firstBoard(await visit(t, "passes", "en"));
  await choice(board, "A").click();
  assert.match(await told(board), /Cutoff.*Pass 2: The limit is 1/);
  await choice(board, "A").click();
  await choice(board, "C").click();
  assert.match(await told(board), /lower in the stack/);
});

test("a practice can be finished with the keyboard alone", async (t) => {
  const page = await visit(t, "practice", "ckb");
  await tabTo(page, choice(firstBoard(page), "S"));
  for (let round = 0; round < 4; round++) await page.keyboard.press("Enter");
  assert.match(await page.locator(":focus").textContent(), /هەڵبژاردنی هەڵە: 0/);
});

test("a maze can be practised by touch", async (t) => {
  const board = firstBoard(await visit(t, "maze", "ckb", { viewport: PHONE, hasTouch: true }));
  for (let round = 0; round < 2; round++) await board.locator("[data-node].is-open").tap();
  assert.deepEqual(await list(board, "closed"), ["(6, 0)", "(6, 1)"]);
});

test("without scripts the figure shows and the rounds open on request", async (t) => {
  for (const name of ["player", "practice"]) {
    const board = firstBoard(await visit(t, name, "en", { javaScriptEnabled: false }));
    assert.ok(await board.locator("[data-node]").first().isVisible());
    assert.equal(await board.locator("button:visible, input:visible").count(), 0);
    await board.locator("summary").click();
    assert.match(await board.locator("li:visible").last().textContent(), /It is a goal/);
  }
});

/** The characters of an element that is one line long, as they stand from left to right. */
const leftToRight = (locator) =>
  locator.evaluate((element) => {
    const glyphs = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
      for (let at = 0; at < text.length; at++) {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const { left, right } = range.getBoundingClientRect();
        if (text.data[at] !== " ") glyphs.push([left + right, text.data[at]]);
      }
    }
    return glyphs.sort((one, other) => one[0] - other[0]).map(([, glyph]) => glyph).join("");
  });
const backwards = (text) => [...text].reverse().join("");

test("tuples, paths and sums keep their order in right-to-left tables", async (t) => {
  const page = await visit(t, "tables", "ckb");
  const tables = page.locator(".view table:visible");
  assert.equal(await leftToRight(tables.nth(0).locator("td div").first()), `0+4=4${backwards("ماڵ←بازاڕ:")}`);
  assert.equal(await leftToRight(tables.nth(1).locator("td").nth(3)), `(2,2,${backwards("پارک")})`);
  assert.equal(await leftToRight(tables.nth(2).locator("tbody th")), "(6,0)");
  assert.match(await leftToRight(tables.nth(3).locator("thead")), /01234567891011$/);

  const persian = (await visit(t, "tables", "fa")).locator(".view table:visible");
  assert.equal(await leftToRight(persian.nth(0).locator("td div").first()), "Home→Bazaar:۰+۴=۴");
  assert.equal(await leftToRight(persian.nth(2).locator("tbody th")), "(۶,۰)");
});

for (const lang of ["en", "ckb"]) {
  test(`tables and widgets fit a phone and are accessible in ${lang}`, async (t) => {
    for (const name of ["player", "practice", "tables"]) {
      const page = await visit(t, name, lang, { viewport: PHONE });
      await assertNoSidewaysScroll(page);
      await assertAccessible(page);
      const isClipped = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth + 1);
      assert.equal(await page.locator(".view td:visible").evaluateAll(isClipped), false);
      for (const cell of await page.locator("td.sentences:visible").all()) {
        const { x, width } = await cell.boundingBox();
        assert.ok(x >= 0 && x + width <= PHONE.width, "a reason needs no scrolling");
      }
    }
  });
}

test("a practice does not count among a lesson's quizzes", async (t) => {
  const page = await visit(t, "quizzed", "en");
  assert.match(await page.locator("[data-tally=answers]:visible").innerText(), /0 of 1$/);
});

test("on a small screen, the reason for a wrong pick comes into view", async (t) => {
  const page = await visit(t, "practice", "ckb", { viewport: { width: 360, height: 480 } });
  const board = firstBoard(page);
  await node(board, "G").evaluate((element) => element.scrollIntoView({ block: "end", behavior: "instant" }));
  await node(board, "G").click();
  const reason = await board.locator(".board-told").elementHandle();
  await page.waitForFunction((reason) => reason.getBoundingClientRect().bottom <= innerHeight + 1, reason);
});

test("a frame can change the labels of the figure", async (t) => {
  const page = await visit(t, "player", "en");
  await page.evaluate((html) => {
    const view = new DOMParser().parseFromString(html, "text/html").querySelector(".view");
    const { dataset } = view.firstChild;
    const texts = view.querySelector("[data-texts]").content;
    texts.append(Object.assign(document.createElement("span"), { textContent: "α=3" }));
    dataset.player = JSON.stringify({ ...JSON.parse(dataset.player), labels: [[1, 2, "0", texts.children.length - 1]] });
    document.querySelector("main").prepend(view);
    window.wanaViews.start(view);
  }, fs.readFileSync(path.join(course.root, "site/player.html"), "utf8"));
  const [board, seen] = [firstBoard(page), []];
  for (let frame = 0; frame < 3; frame++) {
    seen.push(await node(board, "S").textContent());
    await press(board, "forward");
  }
  assert.deepEqual(seen, ["Sh=0", "Sα=3", "Sh=0"]);
});
