// The desk's edit box, key by key.

import assert from "node:assert/strict";
import { test } from "node:test";

import { byId, card, choose, openDesk, press } from "./desk.js";
import { build } from "./support.js";

const course = () =>
  build({
    files: {
      "lessons/glossary.toml": '[cost]\nen.term = "step cost"\nckb.term = "کۆستی هەنگاو"\n',
      "lessons/a.md": "One road of {{ 3 }}.\n@ckb یەک شەقام {{ 3 }}\n\nA [[cost]].\n@ckb [[cost]]ێک\n",
    },
  });

/** Opens the box of a card, and puts the caret after `count` letters. */
async function edit(card, count) {
  await press(card, "Edit");
  const box = card.getByLabel("Translation");
  await box.evaluate((input, at) => input.setSelectionRange(at, at), count);
  return box;
}

const stateOf = (box) =>
  box.evaluate((input) => `${input.value.slice(0, input.selectionStart)}|${input.value.slice(input.selectionEnd)}`);

test("spaces, Backspace, buttons and undo leave the caret where it is", async (t) => {
  const page = await openDesk(t, course());
  const road = card(page, "One road");
  const box = await edit(road, 3);
  await page.keyboard.press("Space");
  assert.equal(await stateOf(box), "یەک | شەقام {{ 3 }}");
  await page.keyboard.type("دوو");
  assert.equal(await stateOf(box), "یەک دوو| شەقام {{ 3 }}");
  for (const left of ["یەک دو", "یەک د", "یەک ", "یەک", "یە"]) {
    await page.keyboard.press("Backspace");
    assert.equal(await stateOf(box), `${left}| شەقام {{ 3 }}`);
  }
  await page.keyboard.type("ک ");
  await press(road, "3");
  assert.equal(await stateOf(box), "یەک {{ 3 }}| شەقام {{ 3 }}");
  for (let presses = 0; presses < 15; presses++) await page.keyboard.press("Control+z");
  assert.equal(await box.inputValue(), "یەک شەقام {{ 3 }}");
  assert.ok(await road.getByRole("button", { name: "Undo my change" }).isHidden());

  await page.keyboard.press("Control+End");
  await page.keyboard.type(" نوێ");
  assert.equal(await stateOf(box), "یەک شەقام {{ 3 }} نوێ|");
  await press(road, "Undo my change");
  assert.equal(await box.inputValue(), "یەک شەقام {{ 3 }}");

  await press(road, "Comment");
  await page.keyboard.type(" Is it  right? ");
  assert.equal(await stateOf(road.getByLabel("Your comment")), " Is it  right? |");
});

test("a slip of the finger in a term costs no approval", async (t) => {
  const page = await openDesk(t, course());
  await choose(page, "term", "cost");
  await press(page, "Approve all on this page");
  const badges = () => page.locator(".badge").allInnerTexts();
  await edit(byId(page, "term:cost"), 5);
  await page.keyboard.press("Space");
  assert.deepEqual(await badges(), ["Approved by you", "Approved by you"]);
  await page.keyboard.type("ب");
  assert.ok(!(await badges()).includes("Approved by you"));
  await page.keyboard.press("Backspace");
  assert.deepEqual(await badges(), ["Approved by you", "Approved by you"]);
});

test("letters of an Arabic keyboard are corrected on request, in prose alone", async (t) => {
  const page = await openDesk(t, course());
  const road = card(page, "One road");
  const box = await edit(road, 3);
  const offer = road.getByRole("button", { name: "Correct them" });
  await page.keyboard.type(" بەرهەم گوناه هات");
  assert.ok(await offer.isHidden());
  await page.keyboard.type(" `كي` كاتي بهره ئه\u200cم");
  await offer.click();
  assert.equal(await stateOf(box), "یەک بەرهەم گوناه هات `كي` کاتی بەرە ئەم| شەقام {{ 3 }}");
  assert.ok(await offer.isHidden());
  await page.keyboard.press("Control+z");
  assert.match(await box.inputValue(), /كاتي بهره/);
});
