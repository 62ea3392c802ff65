// Working in the review desk, as the tests of several files need it.

import path from "node:path";
import { pathToFileURL } from "node:url";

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
