// Finds a term's words where they are typed out in a text, and puts other words in their place.

/**
 * @typedef {object} TypedPhrase
 * @property {number} at
 * @property {string} text
 * @property {string} phrase The words that were looked for.
 * @property {string[]} endings Of each word.
 * @property {string[]} gaps What stands between each word and the next, or between the last and its ending.
 * @property {boolean} isWhole It is the phrase with its endings, and not a part of another word.
 */

/* global deskPage, deskEndings, deskMarkup */
/* exported deskPhrases */
const deskPhrases = (() => {
  "use strict";

  const { spelling } = deskPage.data.grammar;
  const { LETTER } = deskMarkup;
  const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, "u");
  /** The ways in which a letter is typed. @type {Record<string, string>} */
  const TYPED = { ک: "[کك]", ی: "[یيى]", ...(spelling === "sorani" && { ە: "(?:ه\\u200c|[ەهة])", ڕ: "[ڕر]" }) };
  /** @type {Map<string, RegExp>} */
  const patterns = new Map();

  /** The words of a phrase without the ی that links them, which comes after any other ending. @param {string} phrase */
  const stemsOf = (phrase) =>
    phrase.split(/\s+/).map((word, at, all) => (at < all.length - 1 ? word.replace(/(..)ی$/, "$1") : word));

  /** One other word may part a phrase, and emphasis or a link may close before its ending. @param {string} phrase */
  function patternOf(phrase) {
    const typed = (/** @type {string} */ stem) =>
      [...stem].map((sign) => TYPED[sign] ?? deskMarkup.quoted(sign)).join("");
    const source = () =>
      stemsOf(phrase).map(typed).join(`(${LETTER}*)(\\s+(?:${LETTER}+\\s+)??)`) + `(\\*+|\\]\\])?(${LETTER}*)`;
    if (!patterns.has(phrase)) patterns.set(phrase, new RegExp(source(), "giu"));
    return /** @type {RegExp} */ (patterns.get(phrase));
  }

  /**
   * @param {string} text
   * @param {string} phrase
   * @returns {TypedPhrase[]}
   */
  function find(text, phrase) {
    const stems = stemsOf(phrase);
    return [...text.matchAll(patternOf(phrase))].map(({ 0: found, index: at, ...rest }) => {
      const parts = Array.from({ length: stems.length * 2 }, (_, group) => rest[group + 1] ?? "");
      // Only the last word has its gap before its ending.
      parts.push(...parts.splice(-2).reverse());
      const [endings, gaps] = [0, 1].map((kind) => parts.filter((_, group) => group % 2 === kind));
      const inflects = stems.every((stem, word) => deskEndings.isInflection(stem, endings[word]));
      return { at, text: found, phrase, endings, gaps, isWhole: inflects && !ENDS_IN_LETTER.test(text.slice(0, at)) };
    });
  }

  /**
   * What `found` becomes with the words `now`, unless an ending inside it has no place there.
   * @param {TypedPhrase} found
   * @param {string} now
   * @param {string | null} [sound] What the glossary says of the last sound of `now`.
   */
  function replaced({ text, phrase, endings, gaps }, now, sound) {
    const [words, oldStems, stems] = [phrase.split(/\s+/), stemsOf(phrase), stemsOf(now)];
    const last = words.length - 1;
    const isBare = (/** @type {number} */ at) => oldStems[at] + endings[at] === words[at];
    const inner = words.slice(0, last).map((_, at) => at);
    const inflected = (/** @type {number} */ at) =>
      (isBare(at) ? now.split(/\s+/)[at] : stems[at] + deskEndings.fit(stems[at], endings[at], { old: oldStems[at] })) +
      gaps[at];
    const isPlain = inner.every((at) => isBare(at) && !gaps[at].trim());
    if (!isPlain && stems.length !== words.length) return undefined;
    const bare = isPlain ? now : inner.map(inflected).join("") + stems[last];
    const hasCapital = text[0] !== text[0].toLowerCase() && phrase[0] === phrase[0].toLowerCase();
    const start = hasCapital ? bare[0].toUpperCase() + bare.slice(1) : bare;
    return start + gaps[last] + deskEndings.fit(now, endings[last], { sound, old: phrase });
  }

  return { find, replaced };
})();
