// The linter finds what breaks an old browser, and accepts a fallback.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";

import { checkScripts } from "./scripts.js";
import { checkStyles } from "./styles.js";

const named = (faults) => faults.map(({ message }) => message.replace(/ (needs|is not in) .*/, "")).join();

test("styles", () => {
  for (const [text, expected] of [
    ["a:is(b, c) { inset: 0; display: grid; gap: min(1em, 2vw); }", ""],
    ["a, b:not(:has(c)) { color: red; }", "has"],
    ["@supports selector(:has(*)) { a:has(b) { color: red; } }", ""],
    ["@supports not selector(:has(*)) { a:has(b) { color: red; } }", "has"],
    ["@container (max-width: 1em) { a { color: red; } }", "@container"],
    ["@supports (container-type: size) { a { grid-template-columns: subgrid; } }", "subgrid"],
    ["@media (width < 1em) { a { rotate: 1deg; } }", "a range in a query,rotate"],
    ["a { & b { color: red; } }", "nesting,nesting"],
    ["@supports (not (color: red)) { a { color: var(--a, red); } }", ""],
    ["a { color red; }", "the linter cannot read this"],
    ["a { height: 1dvh; }", "dvh"],
    ["a { height: 1vh; height: 1dvh; }", ""],
    ["a { color: red; color: color-mix(in srgb, var(--a), red); }", "color-mix()"],
    ["a { --a: red; --a: oklch(1 0 0); }", "oklch()"],
    ["a { overflow: clip; text-wrap: balance; }", "clip"],
    ["a:focus-visible { color: red; }", ""],
    ["a:hover, a:focus-visible { color: red; }", "focus-visible"],
  ]) {
    assert.equal(named(checkStyles(text)), expected, text);
  }
});

test("scripts", (t) => {
  const cases = [
    ["[1].flat().includes(1); 'a'.replaceAll('a', 'b'); document.body.replaceChildren();", ""],
    ["[1].findLastIndex(Boolean);", "findLastIndex"],
    ["'a'.at(-1); new Uint8Array().at(0); ({ at: 1 }).at;", "at,at"],
    ["Object.hasOwn({}, 'a'); structuredClone(1); AbortSignal.timeout(1);", "hasOwn,structuredClone,timeout"],
    ["/(?<!a)b/; new RegExp(`${1}(?<=a)`); /(?<name>a)/;", "lookbehind,lookbehind"],
    ["document.querySelector('input')?.showPicker(); new Response().json();", "showPicker"],
    ["{ const { storage } = navigator; }", "storage"],
    ["document.body.style.counterSet = ''; document.body.inert = true;", "counterSet,inert"],
    ["new CompressionStream('deflate'); requestIdleCallback(() => {});", "CompressionStream,requestIdleCallback"],
    ["// Old browsers: they do without.\nif (window.requestIdleCallback) requestIdleCallback(() => {});", ""],
  ];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "wana-compat-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  const paths = cases.map((_, at) => path.join(folder, `${at}.js`));
  cases.forEach(([text], at) => fs.writeFileSync(paths[at], text));
  const faults = checkScripts(paths);
  cases.forEach(([text, expected], at) => assert.equal(named(faults.filter(({ path }) => path === paths[at])), expected, text));
});
