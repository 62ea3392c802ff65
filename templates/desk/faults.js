// What is wrong with a translation as it is typed. `tests/browser/refusals.test.js` holds this to what the import does.

/**
 * @typedef {object} Fault
 * @property {string} key Of its words, under `fault`.
 * @property {string} mark
 * @property {boolean} fatal The import refuses it. Where only the import can tell, it is flagged but not fatal.
 */

/* global deskPage, deskWork, deskEndings, deskMarkup */
/* exported deskFaults */
const deskFaults = (() => {
  "use strict";

  const { data } = deskPage;
  const work = deskWork;
  const CONTROL = /(?![\t\n\r])\p{Cc}/u;
  const FENCE = /^(?::::|~~~|```(?=[^`]*$))/;
  /** What starts a list, a heading, a quotation, a rule, a table, a footnote or a twin, on any line but the first. */
  const BLOCK = /^(?:[-+*](?=\s|$)|\d+[.)](?=\s|$)|#{1,6}(?=\s|$)|>|[-=_*|:][-=_*|: ]*$|\[[^\]]*\]:|@[a-z]{2,3}\b)/i;
  /** At the start of a text, these are either a block or a stray sign. */
  const MARKER = /^(?:[-+*]|\d+[.)]|#{1,6}|\[[ x]\])(?=\s|$)|^>/i;
  const TAG = /<([a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/gi;
  const INLINE_TAG =
    /^(?:abbr|bdi|bdo|br|cite|code|del|dfn|em|img|ins|kbd|mark|samp|small|span|strong|su[bp]|var|wbr|[^p])$/i;
  const ADDRESS = /\]\(\s*<?([^\s)>]*)|\b(?:href|src)\s*=\s*["']?([^\s"'>]*)|<([a-z][a-z\d+.-]+:[^\s<>]*)>/gi;
  const VOWEL = "اەۆێ";
  const IN_WORD = /[\u0620-\u065f\u066e-\u06d3\u06d5]/;

  const segments = new Map(data.segments.map((segment) => [segment.id, segment]));
  const optionsOf = new Map(data.options.flatMap((group) => group.map((id) => [id, group])));

  /** @type {(key: string, mark?: string, fatal?: boolean) => Fault} */
  const fault = (key, mark = "", fatal = true) => ({ key, mark, fatal });

  /**
   * What `find` finds in the present translation alone, and what it finds in the source but no longer there.
   * @param {Segment} segment
   * @param {(text: string) => string[]} find
   */
  function compare(segment, find) {
    const [source, old, now] = [segment.source, segment.target, work.targetOf(segment)].map(
      (text) => new Set(find(text)),
    );
    return {
      added: [...now].filter((mark) => !source.has(mark) && !old.has(mark)),
      lost: [...source].filter((mark) => !now.has(mark)),
    };
  }

  /** @param {Segment} segment */
  function inValues(segment) {
    const matters = (/** @type {string} */ value) => !(value === "{count}" && segment.id.endsWith(".one"));
    const { added, lost } = compare(segment, (text) =>
      deskMarkup.marks(segment, text).flatMap(({ parts }) => (parts.value ? [deskMarkup.tidy(parts.value)] : [])),
    );
    return [
      ...added.filter(matters).map((mark) => fault("added_value", mark)),
      ...lost.filter(matters).map((mark) => fault("lost_value", mark, segment.lesson === undefined)),
    ];
  }

  /** @param {Segment} segment */
  function inLines(segment) {
    const target = work.targetOf(segment).trim();
    const lines = target.split(/\r\n?|\n/).map((line) => line.trim());
    if (lines.includes("")) return [fault("paragraphs")];
    const isNumbered = [segment.source, segment.target].some((text) => MARKER.test(text));
    const start = (/** @type {string} */ line, /** @type {number} */ at) =>
      FENCE.exec(line) ?? (at > 0 ? BLOCK.exec(line) : isNumbered ? null : MARKER.exec(line));
    const headingEnd = segment.kind === "heading" && /\s#+$|\{#[^{}]*\}$/.exec(target);
    return [
      ...lines.map(start).flatMap((match) => (match ? [fault("block", match[0])] : [])),
      ...(headingEnd ? [fault("markup", headingEnd[0].trim())] : []),
    ];
  }

  /** Only the build reads TeX, so a formula is sure to be sound only if the source has it. @param {Segment} segment */
  function inFormulas(segment) {
    const formulas = (/** @type {string} */ text) =>
      deskMarkup.marks(segment, text).flatMap(({ parts }) => parts.math ?? []);
    const shape = (/** @type {string} */ tex) =>
      tex.replace(/(\\text[a-z]*\s*\{)[^{}\\$%#^_&]*\}/g, "$1}").replace(/\s/g, "");
    const isBroken = (/** @type {string} */ tex) => {
      let rest = tex.replace(/\\[{}\\]/g, "x");
      while (/\{[^{}]*\}/.test(rest)) rest = rest.replace(/\{[^{}]*\}/g, "x");
      return /[{}]|[\^_]\s*[$^_]/.test(rest) || /\\left\b/.test(tex) !== /\\right\b/.test(tex);
    };
    const { added } = compare(segment, (text) => formulas(text).map(shape));
    return formulas(work.targetOf(segment))
      .filter((tex) => added.includes(shape(tex)))
      .map((tex) => (isBroken(tex) ? fault("broken_formula", tex) : fault("added_formula", tex, false)));
  }

  /** Half of a mark, a link, or HTML. @param {Segment} segment */
  function inProse(segment) {
    /** @type {(expression: RegExp) => string[]} */
    const added = (expression) =>
      compare(segment, (text) =>
        [...deskMarkup.masked(segment, text, ({ address }) => !address).matchAll(expression)].map(
          (match) => match.slice(1).find(Boolean) ?? match[0],
        ),
      ).added;
    const isNewFile = (/** @type {string} */ address) =>
      !/^(?:#|\]\(|(?:https?|mailto|tel|ftp):)/i.test(address) &&
      ![")", "#"].some((end) => `${segment.source} ${segment.target}`.includes(`(${address.split("#")[0]}${end}`));
    const link = (/** @type {string} */ address) => fault("added_link", address, isNewFile(address));
    const tags = added(TAG).filter((name) => !INLINE_TAG.test(name));
    return [
      ...added(/\[\[|\]\]/g)
        .slice(0, 1)
        .map((mark) => fault("broken_term", mark)),
      ...added(/\{\{/g).map((mark) => fault("unclosed", mark)),
      ...added(/\$/g).map((mark) => fault("lone_dollar", mark, false)),
      ...added(ADDRESS).map(link),
      ...tags.map((name) => fault("markup", `<${name}>`)),
      ...added(/<!--(?:\s*allow\s*:[^>]*|(?![^]*-->))|<[a-z][^<>]*\son[a-z]+\s*=/gi).map((mark) =>
        fault("markup", mark),
      ),
    ];
  }

  /** @param {Segment} segment */
  function inOptions(segment) {
    const reading = (/** @type {Segment} */ option) =>
      deskPage
        .make("div", {}, ...deskMarkup.draw(option, work.targetOf(option).trim() || option.source))
        .textContent?.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
        .replace(/\s+/g, " ");
    const others = (optionsOf.get(segment.id) ?? []).flatMap((id) =>
      id === segment.id ? [] : (segments.get(id) ?? []),
    );
    const isPicture = work.targetOf(segment).includes("![");
    return !isPicture && others.some((other) => reading(other) === reading(segment)) ? [fault("same_option")] : [];
  }

  /** New words for a term may make two options read the same. @param {Segment} entry */
  function inLinks(entry) {
    const options = [...optionsOf.keys()].flatMap((id) => segments.get(id) ?? []);
    const clash = options.find(
      (option) => option.terms?.includes(entry.terms?.[0] ?? "") && inOptions(option).length > 0,
    );
    return clash ? [fault("same_options", clash.source)] : [];
  }

  /**
   * What is wrong with the reviewer's translation of `segment`.
   * @param {Segment} segment
   * @returns {Fault[]}
   */
  function of(segment) {
    const target = work.targetOf(segment).trim();
    if (!work.isEdited(segment)) return [];
    if (!target) return ["term", "wording"].includes(segment.kind) ? [fault("empty")] : [];
    if (CONTROL.test(target)) return [fault("control")];
    const term = segment.kind === "definition" && work.term(segment.id.slice("definition:".length));
    if (term && !work.targetOf(term).trim()) return [fault("needs_term")];
    if (segment.kind === "term") return inLinks(segment);
    if (segment.lesson === undefined) return inValues(segment);
    const unknown = deskMarkup.marks(segment, target).filter(({ parts }) => parts.term && !deskMarkup.term(parts.term));
    return [
      ...inLines(segment),
      ...unknown.map(({ text }) => fault("unknown_term", text)),
      ...inValues(segment),
      ...inFormulas(segment),
      ...inProse(segment),
      ...inOptions(segment),
    ];
  }

  /**
   * The letters in `text` that an Arabic keyboard types for Kurdish or Persian ones, each with the letter meant.
   * @param {Segment} segment
   * @param {string} text
   * @returns {{at: number, typed: string, meant: string}[]}
   */
  function lookAlikes(segment, text) {
    const { spelling } = data.grammar;
    const prose = deskMarkup
      .prose(segment, text)
      .replace(/<(\w+)[^<>]* lang=[^]*?<\/\1>|\S*:\/\/\S*/g, (kept) => " ".repeat(kept.length));
    // An h has a vowel beside it, or starts its word.
    const isVowel = (/** @type {string} */ last, /** @type {string} */ next) =>
      IN_WORD.test(last) &&
      !VOWEL.includes(last) &&
      !(IN_WORD.test(next) && `${VOWEL}وی`.includes(deskEndings.fold(next)));
    return [...prose.matchAll(/ك|ي\u0654?|ى|ه\u200c?|ة/g)].flatMap(({ 0: typed, index: at }) => {
      const isHeh = /^[هة]/.test(typed);
      const isRight =
        isHeh && (spelling !== "sorani" || (typed === "ه" && !isVowel(prose[at - 1] ?? "", prose[at + 1] ?? "")));
      const meant = isHeh ? "ە" : typed.length > 1 ? "ئ" : deskEndings.fold(typed);
      return spelling === "other" || isRight ? [] : [{ at, typed, meant }];
    });
  }

  return { of, lookAlikes };
})();
