// The desk flags whatever the import would refuse. Both judge the same translations.

/* global deskPage, deskWork, deskFaults */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { byId, openDesk, save, write } from "./desk.js";
import { binary, build } from "./support.js";

const SOURCE = "has [[path]], $g(n) \\text{ so}$, {{ 1 }} and [this](b.md).";
/** The desk is sure that these are refused. */
const REFUSED = [
  ...["[[path]", "[path]]", "[[pa th]]", "[[path|ڕێ]", "[[ڕێگا]]", "[[paths]]"],
  ...["$\\frac{1$", "$g(n)^$", "$g}$", "$\\left( n$"],
  ...["{{ 2 }}", "{{ 1 }", "{{ 1", "{{  }}"],
  ...["\n- سێ", "\n* سێ", "\n1. سێ", "\n# سێ", "\n> سێ", "\n\nسێ", "\n```", "\n~~~", "\n:::", "\n---", "\n@en x"],
  ...["[سێ](c.md)", "![سێ](c.png)", '<a href="c.md">سێ</a>', "[سێ](javascript:x)"],
  ...["<script>", "<div>سێ</div>", '<b onclick="x">سێ</b>', "<!-- allow: missing-term -->", "<!-- سێ", "\u0007"],
];
/** Only the import can tell that these are, so the desk warns. */
const DOUBTED = ["$\\nosuch$", "$\\frac{1}$", "[سێ](#nowhere)", "[سێ](b.md#nowhere)"];
const ACCEPTED = [
  ...["[[path]]ەکە", "[[Path|ڕێ]]", "[[ path ]]", "\\[\\[سێ", "[سێ]", "`[[`", "`{{ 2 }}`", "{{1}}", "\\{{"],
  ...["$g(n) \\text{ کەواتە}$", "$n^2$", "5$", "- سێ", "\nسێ", "\n-3", "a < b", "<b>سێ</b>", "<br>", "<!-- سێ -->"],
  ...["[سێ](b.md)", "[سێ](b.md#b)", "[سێ](https://example.org/)"],
];

/** For each translation: whether the desk flags it, whether as fatal, and whether the import refuses it. */
async function judge(t, targets, lesson = targets.map((_, at) => `Text ${at} ${SOURCE}\n\n`).join("")) {
  const course = build({
    files: {
      "lessons/glossary.toml": '[path]\nen.term = "path"\nckb.term = "ڕێگا"\n',
      "lessons/a.md": lesson,
      "lessons/b.md": "# B\n",
      "lessons/c.md": "# C\n",
    },
  });
  const page = await openDesk(t, course);
  const verdicts = await page.evaluate((targets) => {
    const segments = deskPage.data.segments.filter(({ source }) => source.startsWith("Text "));
    deskWork.edit(segments.map((segment, at) => [segment, targets[at]]));
    return segments.map((segment) => ({ id: segment.id, faults: deskFaults.of(segment) }));
  }, targets);
  const file = await save(page, course);
  const { stderr } = spawnSync(binary, ["translations", "import", file, "--dry-run"], {
    cwd: course.root,
    encoding: "utf8",
  });
  return verdicts.map(({ id, faults }, at) => ({
    target: targets[at],
    flagged: faults.some(({ key }) => key !== "lost_value"),
    fatal: faults.some(({ fatal }) => fatal),
    refused: stderr.includes(`refused \`${id}\``),
  }));
}

test("the desk and the import agree on each case", async (t) => {
  const cases = [REFUSED, DOUBTED, ACCEPTED].flatMap((list, kind) => list.map((piece) => [`یەک ${piece}`, kind]));
  cases.push(["::: یەک", 0], ["```", 0], ["-3 یەک", 2]);
  const wrong = [];
  // A run lists only so many refusals.
  for (let from = 0; from < cases.length; from += 40) {
    const some = cases.slice(from, from + 40);
    const verdicts = await judge(
      t,
      some.map(([target]) => target),
    );
    const isRight = ({ flagged, fatal, refused }, kind) =>
      [fatal && refused, flagged && refused, !fatal && !refused][kind];
    wrong.push(...verdicts.filter((verdict, at) => !isRight(verdict, some[at][1])));
  }
  assert.deepEqual(wrong, []);
});

test("no slip of a key is refused without a flag", async (t) => {
  let seed = 7;
  const below = (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
  const pick = (list) => list[below(list.length)];
  const slip = (text) => {
    const at = below(text.length);
    return text.slice(0, at) + pick(["", pick([..."[]()$`*_<>|\\{}!#-=^ \n"])]) + text.slice(at + below(2));
  };
  const sound = () => `${pick(ACCEPTED)} ${pick(["[[path]]", "$g(n) \\text{ so}$", "{{ 1 }}", "[سێ](b.md)"])}`;
  const verdicts = [];
  for (let run = 0; run < 4; run++)
    verdicts.push(
      ...(await judge(
        t,
        Array.from({ length: 60 }, () => slip(slip(sound()))),
      )),
    );
  assert.ok(verdicts.filter(({ refused }) => refused).length > 40);
  assert.deepEqual(
    verdicts.filter(({ refused, flagged }) => refused && !flagged),
    [],
  );
});

test("a list item or a heading takes no marker", async (t) => {
  const lesson = "# Text a\n@ckb یەک\n\n## Text b\n\n- Text c\n- Text d\n\n@ckb\n- یەک\n- دوو\n";
  const verdicts = await judge(t, ["# یەک", "دوو {#two}", "- سێ", "1. چوار"], lesson);
  assert.deepEqual(
    verdicts.filter(({ fatal, refused }) => !fatal || !refused),
    [],
  );
});

test("two options of a quiz cannot read the same", async (t) => {
  const quiz = "::: quiz\nWhich?\n\n- [x] Text one\n- [ ] Text two\n- [ ] Text three\n:::\n";
  const verdicts = await judge(t, ["ڕێگاکە", "**[[path]]ەکە**", "سێ"], quiz);
  assert.deepEqual(
    verdicts.map(({ fatal, refused }) => [fatal, refused]),
    [
      [true, true],
      [true, true],
      [false, false],
    ],
  );
});

test("a term cannot make two options read the same", async (t) => {
  const course = build({
    files: {
      "lessons/glossary.toml": '[path]\nen.term = "path"\nckb.term = "ڕێگا"\n',
      "lessons/a.md": "::: quiz\nWhich?\n\n- [x] A [[path]]\n  @ckb [[path]]ێک\n- [ ] A street\n  @ckb شەقامێک\n:::\n",
    },
  });
  const page = await openDesk(t, course);
  await write(byId(page, "term:path"), "شەقام");
  assert.match(await byId(page, "term:path").locator(".fatal").innerText(), /reads the same as another/);
  const file = await save(page, course);
  assert.throws(() => course.wana("translations", "import", file), /refused `term:path`/);
});
