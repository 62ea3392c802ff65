// Working in the review desk, as the tests of several files need it.

import path from "node:path";
import { pathToFileURL } from "node:url";

import { open } from "./support.js";

export function exportDesk(course, lang = "ckb") {
  course.wana("translations", "export", "--lang", lang, "--out", "desk.html", "--force");
  return pathToFileURL(path.join(course.root, "desk.html")).href;
}

export const press = (inside, name) => inside.getByRole("button", { name, exact: true }).click();
export const card = (page, words) =>
  page.locator(".card", { has: page.locator(".source", { hasText: words }) }).first();

/** Saves the desk's file into the course's folder, and gives its path. An empty `name` keeps the one offered. */
export async function save(page, course, name = "Test reviewer") {
  await page.locator("#save").click();
  if (name) await page.getByLabel("Your name").fill(name);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  const file = path.join(course.root, "review.json");
  await download.saveAs(file);
  await press(page, "Close");
  return file;
}

export async function openDesk(t, course, options) {
  const page = await open(t, exportDesk(course), options);
  await press(page, "English");
  return page;
}

export const byId = (page, id) => page.locator(`.card[data-id="${id}"]`);
export const choose = (page, name, value) => page.locator(`[name=${name}]`).selectOption(value);

export async function write(card, text) {
  if (!(await card.getByLabel("Translation").isVisible()))
    await card.getByRole("button", { name: /^(Edit|Translate)$/ }).click();
  await card.getByLabel("Translation").fill(text);
}
