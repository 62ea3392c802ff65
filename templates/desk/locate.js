// Finds the course and the segment that work from another desk is about. src/translate/locator.rs has the same rules.

/* global deskPage */
/* exported deskLocate */
const deskLocate = (() => {
  "use strict";

  const { data } = deskPage;
  const NONE = "0000";
  const byId = new Map(data.segments.map((segment) => [segment.id, segment]));

  /** @param {string} text */
  const unwrapped = (text) => text.trim().replace(/[ \t\n]+/g, " ");

  /** @param {string} check */
  function partsOf(check) {
    const [, source, target, , latest, near = ""] = check.split(":");
    const [title, question, translatedQuestion, before, after, repeats] = near.match(/.{1,4}/g) ?? Array(6).fill(NONE);
    const [isRepeated, isOld] = [repeats === "1", latest === undefined];
    return { source, target, near, title, question, translatedQuestion, before, after, isRepeated, isOld };
  }

  /** @typedef {{segment: Segment, parts: ReturnType<typeof partsOf>}} Twin */
  /** The twins under each hash that their check codes hold, and under their translations. @type {Map<string, Twin[]>} */
  const index = new Map();

  /** @param {string} key */
  function twinsWith(key) {
    for (const segment of index.size ? [] : data.segments.filter(({ id }) => id.startsWith("/"))) {
      const parts = partsOf(segment.check);
      const keys = [`source ${parts.source}`, `before ${parts.before}`, `after ${parts.after}`];
      if (segment.target) keys.push(`target ${parts.target}`, `words ${unwrapped(segment.target)}`);
      for (const key of keys.filter((key) => !key.endsWith(` ${NONE}`)))
        (index.get(key) ?? index.set(key, []).get(key))?.push({ segment, parts });
    }
    return index.get(key) ?? [];
  }

  /** @type {(one: string, other: string) => number} */
  function sharedWords(one, other) {
    const [first, second] = [one, other].map((text) => new Set(unwrapped(text).split(" ")));
    return [...first].filter((word) => second.has(word)).length / Math.max(first.size, second.size);
  }

  /**
   * Nothing if the text is gone, or several fit equally well.
   * @param {{id: string, check: string, source: string}} seen
   * @param {string[]} targets The translations that it may have by now, besides the one that was sent.
   */
  function segmentOf({ id, check, source }, targets) {
    if (!id.startsWith("/") || byId.get(id)?.check === check) return byId.get(id);
    const [old, words] = [partsOf(check), targets.map(unwrapped)];
    const lessonOf = (/** @type {string} */ id) => id.slice(0, id.lastIndexOf(":"));
    const compared = (/** @type {Twin} */ { segment, parts }) => {
      const same = (/** @type {keyof typeof parts} */ part) => old[part] !== NONE && old[part] === parts[part];
      // The strongest sign comes first.
      const like = {
        question: same("question"),
        before: same("before"),
        after: same("after"),
        translatedQuestion: same("translatedQuestion"),
        lesson: lessonOf(id) === lessonOf(segment.id) || same("title"),
        target: same("target") || words.includes(unwrapped(segment.target)),
        id: id === segment.id,
      };
      return { ...like, segment, parts, rank: Object.values(like).reduce((rank, holds) => rank * 2 + +holds, 0) };
    };
    const best = (/** @type {ReturnType<typeof compared>[]} */ twins) => {
      const [first, ...others] = twins.sort((one, other) => other.rank - one.rank);
      return others.every(({ rank, segment }) => rank < first.rank || segment === first.segment)
        ? first?.segment
        : undefined;
    };

    const equal = twinsWith(`source ${old.source}`).map(compared);
    const inPlace = equal.filter(
      (twin) =>
        twin.question ||
        twin.before ||
        twin.after ||
        twin.translatedQuestion ||
        (twin.lesson && (!old.isRepeated || (twin.id && twin.parts.near === old.near))),
    );
    const reworded = () =>
      [`before ${old.before}`, `after ${old.after}`, `target ${old.target}`, ...words.map((text) => `words ${text}`)]
        .flatMap(twinsWith)
        .filter(({ parts }) => parts.source !== old.source && ![old.before, old.after].includes(parts.source.slice(0, 4)))
        .map(compared)
        .filter(({ segment, before, after, target, lesson }) => {
          const [keepsTwin, keepsWords] = [target && segment.target, sharedWords(source, segment.source) >= 0.5];
          return (lesson || !data.isPartial) && (before || after ? keepsTwin || keepsWords : keepsTwin && keepsWords);
        });
    // A desk with only some of the texts cannot tell that one has moved.
    const moved = equal.filter((twin) => !data.isPartial && !old.isRepeated && (equal.length === 1 || twin.target));
    return best(inPlace) ?? best(reworded()) ?? best(moved);
  }

  /** Without two ids to go by, a course is known by its texts. @param {DeskCourse} other */
  function isThisCourse({ id, title, sample }) {
    if (id && data.course.id) return id === data.course.id;
    const shared = sample.filter((hash) => data.course.sample.includes(hash)).length;
    const size = Math.min(sample.length, data.course.sample.length);
    return title === data.course.title ? shared > 0 || size < 3 : shared > size / 2;
  }

  return { unwrapped, partsOf, segmentOf, isThisCourse };
})();
