// Right-to-left text, judged by where Chromium puts the glyphs.

import assert from "node:assert/strict";
import { test } from "node:test";

import { build, open } from "./support.js";

const EXPRESSIONS = ["(6, 0)", "C*", "A*", "n′", "4-11", "3 → 2 → 1", "1 2 3 / 8 _ 4", "f(n)<C*", "٦ + ١١ = ١٧", "-5"];
const SENTENCE = `خانەی ${EXPRESSIONS.join("ـی و ")}ـە.`;

const course = build({
  files: {
    "lessons/names.toml": 'Home.ckb = "ماڵ"\nPark.ckb = "پارک"\nSchool.ckb = "قوتابخانە"',
    "lessons/a.md": `---
languages: [ckb]
---
# ${SENTENCE}

## ${SENTENCE}

${SENTENCE}

| ${SENTENCE} |
|---|
| ${SENTENCE} |

::: quiz
کامیان؟
- [x] ${SENTENCE}
- [ ] نەخێر
:::

\`\`\`search
maze = astar(grid([".."], (0, 0), (0, 1)))
town = bfs(graph({"Home": ["Park"], "Park": ["School"]}, "Home", "School"))
trace(maze)
\`\`\`

ژماردن: {{ (6, 0) }} و {{ route(maze) }} و {{ route(town) }} و {{ ["P", "Q"] }}.

لێرەدا UCS {{ 4 + 5 }} نۆد دەبینێت، چونکە 3 * {{ 3 }} دەکات.

ناوەند: **f(n)** = *g(n)* + [h(n)](a.md) (واتە A*) کۆتایی.

OPEN لە سەرەتاوە دێت، پاشان 7 ← 8 ← 9.
`,
  },
});

/** The left edge of each character of `text`, for each visible element under `selector` that holds it. */
function edges(page, selector, text) {
  return page.locator(selector).filter({ hasText: text, visible: true }).evaluateAll((elements, text) => {
    return elements.map((element) => {
      element.style.cssText = "white-space: nowrap; text-wrap: nowrap";
      const places = [];
      const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (nodes.nextNode()) for (let at = 0; at < nodes.currentNode.length; at++) places.push([nodes.currentNode, at]);
      const start = element.textContent.indexOf(text);
      return places.slice(start, start + text.length).map(([node, at]) => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().left;
      });
    });
  }, text);
}

async function assertLeftToRight(page, selector, text) {
  const found = await edges(page, selector, text);
  assert.ok(found.length, `no ${selector} holds ${text}`);
  for (const lefts of found) {
    assert.ok(lefts.every((left, at) => at === 0 || left > lefts[at - 1]), `${text} in ${selector}: ${lefts}`);
  }
}

async function assertRightToLeft(page, selector, pieces) {
  const lefts = [];
  for (const piece of pieces) lefts.push((await edges(page, selector, piece))[0][0]);
  assert.ok(lefts.every((left, at) => at === 0 || left < lefts[at - 1]), `${pieces} in ${selector}: ${lefts}`);
}

test("expressions run left to right, and follow each other right to left, in every kind of text", async (t) => {
  const page = await open(t, course.url("a.html"));
  for (const tag of ["h1", "h2", "p", "th", "td", "label"]) {
    const selector = `main ${tag}:has-text("n′")`;
    for (const expression of EXPRESSIONS) await assertLeftToRight(page, selector, expression);
    await assertRightToLeft(page, selector, ["خانەی", ...EXPRESSIONS, "ـە."]);
  }
  assert.equal(await page.locator('main p:has-text("n′") em').count(), 0);
});

test("computed values keep their order", async (t) => {
  const page = await open(t, course.url("a.html"));
  const values = 'p:has-text("ژماردن")';
  await assertLeftToRight(page, values, "(6, 0)");
  await assertLeftToRight(page, values, "(0, 0) → (0, 1)");
  await assertRightToLeft(page, values, ["ماڵ ←", "پارک ←", "قوتابخانە", "P", "Q", "."]);
  await assertRightToLeft(page, 'p:has-text("دەبینێت،")', ["UCS", "9", "نۆد"]);
  await assertLeftToRight(page, 'p:has-text("دەبینێت،")', "3 * 3");
  await assertLeftToRight(page, ".view td", "(0, 1)");
});

test("an expression reaches across markup, and the sentence keeps its brackets and its start", async (t) => {
  const page = await open(t, course.url("a.html"));
  await assertLeftToRight(page, 'p:has-text("ناوەند")', "f(n) = g(n) + h(n)");
  await assertRightToLeft(page, 'p:has-text("ناوەند")', ["f(n)", "(واتە", "واتە", "A*", ") کۆتایی"]);
  await assertRightToLeft(page, 'p:has-text("سەرەتاوە دێت")', ["OPEN", "پاشان", "7", "8", "9"]);
});

test("the measure notices scrambled text", async (t) => {
  const page = await open(t, course.url("a.html"));
  await page.locator("h1").evaluate((heading) => (heading.textContent = "خانەی (6, 0) و"));
  await assert.rejects(assertLeftToRight(page, "h1", "(6, 0)"));
});

const ENGLISH = [
  ["سەرەتا کتێبی ", "Artificial Intelligence: A Modern Approach", " بخوێنەوە."],
  ["ئەم کتێبە *", "Heuristics: Intelligent Search Strategies", "* باشە."],
  ["وتارەکە لەلایەن ", "Peter E. Hart", " نووسراوە."],
  ["بەرنامەکە ", '"No path. Try again"', " چاپ دەکات."],
  ["دەڵێت «", "Nothing found. Stop here!", "» و دەوەستێت."],
  ["لێرەدا ", "BFS vs. DFS", " بەراورد دەکەین."],
  ["بڕوانە ", "Dr. Nilsson et al.", " لێرە."],
  ["هەڵەی ", "TypeError: bad operand", " دەبینیت."],
  ["ناوی ", "Search — a short survey", " هەیە."],
  ["ئەمە ڕستەیەکە. ", "Pick the lowest f. Then go on.", " پاشان بوەستە."],
  ["", "First take a node. Then expand it.", ""],
];

test("English phrases and sentences keep their order and their punctuation", async (t) => {
  const kurdish = "دەگاتە Arad. Sibiu دوایە، دراوسێکانی Iasi: Neamt، Vaslui.";
  const marked = "It takes {{ 4 + 5 }} rounds.[^1] Next it *stops*.\n\n[^1]: تێبینی";
  const paragraphs = [...ENGLISH.map((parts) => parts.join("")), kurdish, marked].join("\n\n");
  const english = build({ files: { "lessons/a.md": `---\nlanguages: [ckb]\n---\n# ناو\n\n${paragraphs}\n` } });
  const page = await open(t, english.url("a.html"));
  for (const [before, phrase, after] of ENGLISH) {
    await assertLeftToRight(page, "main p", phrase);
    const words = (text) => text.match(/[\u0620-\u06d5]{2,}/g) ?? [];
    const around = [...words(before).slice(-1), phrase, ...words(after).slice(-1)];
    await assertRightToLeft(page, `main p:has-text(${JSON.stringify(phrase)})`, around);
  }
  await assertLeftToRight(page, "main p", "It takes 9 rounds.1 Next it stops.");
  await assertRightToLeft(page, 'main p:has-text("Arad")', ["Arad", "Sibiu", "Iasi", "Neamt", "Vaslui"]);
});
