// The course's data, the interface's words, and making elements. Text only ever enters the page as text.

/**
 * @typedef {"untranslated" | "awaiting" | "approved" | "stale"} ReviewState
 * @typedef {[term: string, words: string, way: "linked" | "plain" | "avoided"]} TermForm
 * @typedef {{id: string, words: string, avoid: string[], forms: string[], endsIn: string | null}} DeskTerm
 *
 * @typedef {object} Segment
 * @property {string} id
 * @property {string} check Goes back with an answer, so that the import knows what it was made from.
 * @property {string} kind
 * @property {ReviewState} state
 * @property {string} from The language of `source`.
 * @property {string} source Markdown in a lesson, and plain text elsewhere.
 * @property {string} target
 * @property {number} [lesson]
 * @property {string} [section]
 * @property {string} [sourceHtml] As a page shows it, unless that is `source` itself.
 * @property {string} [targetHtml]
 * @property {string[]} [terms]
 * @property {TermForm[]} [sourceUses]
 * @property {TermForm[]} [targetUses]
 * @property {string[]} [means] The terms that the source surely means, those inside longer terms included.
 * @property {[written: string, reading: string][]} [values]
 * @property {[by: string, on: string][]} [approvals] Those of the text as it reads now.
 * @property {{of: string, old: string, new: string}[]} [changes]
 * @property {[rule: string, message: string][]} [faults]
 * @property {[by: string, text: string][]} [comments]
 *
 * @typedef {object} DeskInterface
 * @property {string} lang
 * @property {string} dir
 * @property {string} name
 * @property {string} zero
 * @property {string} title
 * @property {string[]} lessons
 * @property {Record<string, string>} words
 *
 * @typedef {{id: string | null, title: string, sample: string[]}} DeskCourse
 *
 * @typedef {object} DeskData
 * @property {DeskCourse} course
 * @property {boolean} isPartial Whether the export has only some of the course's texts.
 * @property {number} latest The time of the last event that the course has.
 * @property {string[]} recorded The ids of the events that the course has.
 * @property {Record<string, Record<string, string[]>>} wordings By a source language and a term, its two wordings.
 * @property {Record<string, string>} firstTerms How each term read before an import changed it.
 * @property {string} lang
 * @property {Record<string, string>} directions
 * @property {DeskInterface[]} interfaces
 * @property {DeskGrammar} grammar
 * @property {DeskTerm[]} terms
 * @property {string[][]} options The ids of the options of each quiz.
 * @property {Segment[]} segments
 *
 * @typedef {Node | string | false | undefined} Child
 */

/* exported deskPage */
const deskPage = (() => {
  "use strict";

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {DeskData} */
  const data = JSON.parse(byId("data").textContent ?? "");
  byId("data").remove();
  let spoken = data.interfaces[0];

  /**
   * The sentence under `key`, with each `{name}` filled in and kept in its own direction.
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  function say(key, values = {}) {
    const shown = (/** @type {string | number} */ value) =>
      typeof value === "number" ? number(value) : `\u2068${value}\u2069`;
    return (spoken.words[key] ?? key).replace(/\{(\w+)\}/g, (whole, name) =>
      name in values ? shown(values[name]) : whole,
    );
  }

  /** @param {number} count */
  const number = (count) =>
    String(count).replace(/\d/g, (digit) => String.fromCharCode(spoken.zero.charCodeAt(0) + Number(digit)));

  /** Switches the interface, and fills in its fixed words. @param {string} [lang] */
  function speak(lang) {
    spoken = data.interfaces.find((known) => known.lang === lang) ?? data.interfaces[0];
    Object.assign(document.documentElement, { lang: spoken.lang, dir: spoken.dir });
    document.title = `${say("title")} · ${spoken.title}`;
    for (const element of document.querySelectorAll("[data-say]"))
      element.textContent = say(element.getAttribute("data-say") ?? "");
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {object} [properties]
   * @param {Child[]} children
   */
  function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    fill(element, children);
    return element;
  }

  /**
   * @param {Element} element
   * @param {Child[]} children
   */
  function fill(element, children) {
    element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  }

  /**
   * @param {Child} label
   * @param {() => void} onclick
   */
  const button = (label, onclick, className = "button") =>
    make("button", { type: "button", className, onclick }, label);

  /** The attributes of text in a language of the course. */
  const inLanguage = (lang = data.lang) => ({ lang, dir: data.directions[lang] });

  return { data, byId, say, number, speak, spoken: () => spoken, make, fill, button, inLanguage };
})();
