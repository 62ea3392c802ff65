// Shows a segment as a page would, and works on the marks in its text: values, formulas, code, terms and links.
//
// Text that is as it was exported comes with its HTML. Text that the reviewer has changed gets a simpler drawing here.

/* global deskPage, deskWork */
/* exported deskMarkup */
const deskMarkup = (() => {
  "use strict";

  const { data, make, inLanguage } = deskPage;
  const LETTER = "[\\p{L}\\p{M}\\u200c]";
  /** The usual shapes of a formula. The import decides by the compiler's own rules. */
  const FORMULAS = [
    /\$\$.+?\$\$/,
    /\$[^\s$\u0640](?:[^$]*[^\s$])?\$(?!\d)/,
    /\$ [^$]*[\\^_=<>][^$]* \$/,
    /\\\(.+?\\\)/,
    /\\\[[^\]]*?(?:[=^]|\\[a-z]).*?\\\]/,
    /\\begin\{(?<environment>[a-zA-Z*]+)\}.+?\\end\{\k<environment>\}/,
  ];
  const MARK = new RegExp(
    [
      `(?<math>${FORMULAS.map(({ source }) => source).join("|")})`,
      "\\\\(?<escaped>[!-/:-@[-`{-~])",
      "(?<value>\\{\\{.+?\\}\\})",
      "(?<ticks>`+)(?<code>.+?)\\k<ticks>",
      `\\[\\[(?<term>[\\p{L}\\p{N}_-]*\\p{L}[\\p{L}\\p{N}_-]*)(?:\\\\?\\|(?<wording>[^[\\]]+))?\\]\\](?<suffix>${LETTER}*)`,
      "(?<footnote>\\[\\^[^\\]]+\\])",
      "(?<address>\\]\\([^)]*\\))",
    ].join("|"),
    "gu",
  );
  const PLACEHOLDER = /(?<value>\{\w+\})/g;
  /** Stand-ins for marks, while the emphasis and the Latin runs around them are read. */
  const [STAND_IN, LATIN_STAND_IN] = ["\ue000", "\ue001"];
  const SPAN = /\*\*(?<strong>.+?\*?)\*\*|\B\*(?<em>[^*\s][^*]*)\*|!?\[(?<link>[^[\]]*)\]\([^)]*\)/g;
  const LATIN_RUN =
    /(?:\([^()\u0590-\u08ff]*\)|[A-Za-z\d\ue001][A-Za-z\d\ue001*′]*)(?:[ ,.:=+<>≤≥→×/^−-]*(?:\([^()\u0590-\u08ff]*\)|[A-Za-z\d\ue001][A-Za-z\d\ue001*′]*))*/g;
  const termIds = new Map(data.terms.map(({ id }) => [id.toLowerCase(), id]));

  /** @param {Segment} segment */
  const pattern = (segment) => (segment.lesson === undefined ? PLACEHOLDER : MARK);

  /**
   * The marks in `text`, which belongs to `segment`.
   * @param {Segment} segment
   * @param {string} text
   */
  function marks(segment, text) {
    const hasMarks = segment.lesson !== undefined || segment.kind === "wording";
    const found = hasMarks ? [...text.matchAll(pattern(segment))] : [];
    return found.map((match) => ({ text: match[0], at: match.index, parts: match.groups ?? {} }));
  }

  /** A value as the export writes it. @param {string} value */
  const tidy = (value) => value.replace(/^\{\{\s*(.*?)\s*\}\}$/, "{{ $1 }}").replaceAll("\\|", "|");

  /** The id of a term, whatever its capitals. @param {string} written */
  const termId = (written) => termIds.get(written.toLowerCase());

  /** How a term now reads. @param {string} written */
  function termWords(written) {
    const segment = deskWork.term(termId(written) ?? "");
    return segment ? deskWork.targetOf(segment).trim() || segment.source : written;
  }

  /** A page's HTML, which wana has sanitised, without what would lead to files that are not here. @param {string} html */
  function fromPage(html) {
    const { content } = make("template", { innerHTML: html });
    for (const image of content.querySelectorAll("img"))
      image.replaceWith(make("span", { className: "picture" }, image.alt));
    for (const link of content.querySelectorAll("a")) {
      const span = make("span", { className: link.dataset.term ? "use" : "link" }, ...link.childNodes);
      if (link.dataset.term) span.dataset.term = link.dataset.term;
      link.replaceWith(span);
    }
    return content;
  }

  /**
   * One mark as it reads.
   * @param {Segment} segment
   * @param {Record<string, string | undefined>} parts
   * @returns {Node | string}
   */
  function drawMark(segment, { escaped, value, code, math, term, wording, suffix = "", footnote }) {
    if (value)
      return make(
        "bdi",
        { className: "value" },
        segment.values?.find(([written]) => written === tidy(value))?.[1] ?? value,
      );
    if (code) return make("code", { dir: "ltr" }, code);
    if (footnote) return make("sup", {}, "*");
    if (math) {
      const formulas = marks(segment, segment.source).filter(({ parts }) => parts.math);
      const drawn = fromPage(segment.sourceHtml ?? "").querySelectorAll("math")[
        formulas.findIndex(({ text }) => text === math)
      ];
      return drawn ?? make("code", { dir: "ltr" }, math);
    }
    if (!term) return escaped ?? "";
    const use = make("span", { className: "use" }, (wording ?? termWords(term)) + suffix);
    use.dataset.term = termId(term) ?? term;
    return use;
  }

  /**
   * `text` as it would read, were it the translation of `segment`.
   * @param {Segment} segment
   * @param {string} text
   */
  function draw(segment, text, lang = data.lang) {
    const found = marks(segment, text).filter(({ parts }) => !parts.address);
    const standIn = (/** @type {(typeof found)[0]} */ { parts }) =>
      parts.math || parts.code ? LATIN_STAND_IN : STAND_IN;
    let masked = text.replace(/[\ue000\ue001]/g, "?");
    for (const mark of [...found].reverse())
      masked = masked.slice(0, mark.at) + standIn(mark) + masked.slice(mark.at + mark.text.length);
    const drawn = found.map(({ parts }) => drawMark(segment, parts));
    /** @type {(words: string) => (Node | string)[]} */
    const filled = (words) =>
      words.split(/([\ue000\ue001])/).map((piece, at) => (at % 2 ? (drawn.shift() ?? "") : piece));
    /** @type {(words: string) => (Node | string)[]} */
    const isolated = (words) =>
      inLanguage(lang).dir === "rtl"
        ? pieces(words, LATIN_RUN, filled, (run) => make("bdi", { dir: "ltr" }, ...filled(run[0])))
        : filled(words);
    /** @type {(words: string) => (Node | string)[]} */
    const emphasised = (words) =>
      pieces(words, SPAN, isolated, ({ groups: { strong, em, link } = {} }) =>
        link === undefined
          ? make(strong ? "strong" : "em", {}, ...emphasised(strong ?? em))
          : make("span", { className: "link" }, ...emphasised(link)),
      );
    return segment.lesson === undefined ? isolated(masked) : emphasised(masked);
  }

  /**
   * @template T
   * @param {string} text
   * @param {RegExp} expression
   * @param {(words: string) => T[]} between
   * @param {(match: RegExpExecArray) => T} matched
   */
  function pieces(text, expression, between, matched) {
    const all = [];
    let from = 0;
    for (const match of text.matchAll(expression)) {
      all.push(...between(text.slice(from, match.index)), matched(match));
      from = match.index + match[0].length;
    }
    return [...all, ...between(text.slice(from))];
  }

  /** Finds any of `forms` as whole words. @param {string[]} forms */
  function wholeWords(forms) {
    const escaped = [...forms]
      .sort((one, other) => other.length - one.length)
      .map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    return new RegExp(`(?<!${LETTER})(?:${escaped.join("|") || "(?!)"})(?!${LETTER})`, "gu");
  }

  /**
   * Highlights the uses of the term `id` inside `element`.
   * @param {HTMLElement} element
   * @param {string} id
   * @param {string[]} forms
   */
  function highlight(element, id, forms) {
    for (const use of element.querySelectorAll(".use")) {
      if (use.getAttribute("data-term") === id) use.replaceChildren(make("mark", {}, ...use.childNodes));
    }
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts.filter((text) => !text.parentElement?.closest("mark, math, code"))) {
      text.replaceWith(
        ...pieces(
          text.data,
          wholeWords(forms),
          (words) => /** @type {(Node | string)[]} */ ([words]),
          (form) => make("mark", {}, form[0]),
        ),
      );
    }
  }

  /**
   * What is wrong with the marks of the present translation. The import refuses those that are `fatal`.
   * @param {Segment} segment
   * @returns {{key: string, mark: string, fatal: boolean}[]}
   */
  function faults(segment) {
    const target = deskWork.targetOf(segment);
    if (!deskWork.isEdited(segment)) return [];
    if (!target.trim())
      return ["term", "wording"].includes(segment.kind) ? [{ key: "empty", mark: "", fatal: true }] : [];
    const term = segment.kind === "definition" && deskWork.term(segment.id.slice("definition:".length));
    if (term && !deskWork.targetOf(term).trim()) return [{ key: "needs_term", mark: "", fatal: true }];
    const values = (/** @type {string} */ text) =>
      new Set(marks(segment, text).flatMap(({ parts }) => (parts.value ? [tidy(parts.value)] : [])));
    const [source, old, now] = [segment.source, segment.target, target].map(values);
    const matters = (/** @type {string} */ value) => !(value === "{count}" && segment.id.endsWith(".one"));
    const unknown = marks(segment, target).filter(({ parts }) => parts.term && !termId(parts.term));
    const isLesson = segment.lesson !== undefined;
    const unclosed = isLesson && target.replace(MARK, "").includes("{{");
    return [
      ...[...now]
        .filter((value) => matters(value) && !source.has(value) && !old.has(value))
        .map((mark) => ({ key: "added_value", mark, fatal: true })),
      ...unknown.map(({ text }) => ({ key: "unknown_term", mark: text, fatal: true })),
      ...(unclosed ? [{ key: "unclosed", mark: "{{", fatal: true }] : []),
      ...(isLesson && /\n\s*\n/.test(target.trim()) ? [{ key: "paragraphs", mark: "", fatal: true }] : []),
      ...[...source]
        .filter((value) => matters(value) && !now.has(value))
        .map((mark) => ({ key: "lost_value", mark, fatal: !isLesson })),
    ];
  }

  return { marks, fromPage, draw, drawMark, highlight, wholeWords, faults, termWords };
})();
