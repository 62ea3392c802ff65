// How well a word of the text answers a word of the query. The build puts `wanaGrammars` above this script.

/** @typedef {{ spelling: string, suffixes: string[][] }} WanaGrammar */

/* global wanaFold */
/* exported wanaMatch */
const wanaMatch = (() => {
  "use strict";

  /** The word itself, with a suffix, with another suffix than the typed one, or only with the same beginning. */
  const LIKENESS = { same: 1, inflected: 0.85, related: 0.35, begun: 0.3 };
  /** What remains of a likeness that holds only without the letters and accents that a keyboard may lack. */
  const LOOSELY = 0.6;
  const SHORTEST_STEM = 3;
  const MOST_WORDS = 12;
  /** What stands for each Sorani letter on an Arabic keyboard. @type {Record<string, string>} */
  const PLAIN = { ڕ: "ر", ڵ: "ل", ۆ: "و", ێ: "ی", پ: "ب", چ: "ج", ژ: "ز", ڤ: "ف", گ: "ک", آ: "ا" };
  const SPECIAL = new RegExp(`[${Object.keys(PLAIN).join("")}\u00C0-\u024F]`, "g");

  /** @param {string} folded */
  const loosen = (folded) => folded.replace(SPECIAL, (letter) => PLAIN[letter] ?? letter.normalize("NFD")[0]);

  /**
   * @param {string} lang
   * @returns {WanaGrammar}
   */
  const grammarOf = (lang) => Reflect.get(window, "wanaGrammars")[lang] ?? { spelling: "other", suffixes: [] };

  /**
   * What the forms of an English word share: "stop" for "stopping", and "estimat" for "estimated".
   * @param {string} word
   */
  function englishStem(word) {
    const stem = word.replace(/^(..+)(?:ies|ied|ier|iest)$/, "$1y").replace(/^(.{3,}?)(?:ings?|ed|e?s|ers?|est|ly|ions?|e)$/, "$1");
    return stem.replace(/(..)(.)\2$/, "$1$2");
  }

  /**
   * Gives the likeness of any word to `typed`, from 0 to 1.
   * @param {string} typed
   * @param {string[][]} suffixes
   * @returns {(word: string) => number}
   */
  function likenessTo(typed, suffixes) {
    if (/^\d+$/.test(typed)) return (word) => Number(word === typed);
    const ending = new RegExp(`^${suffixes.map((slot) => `(?:${slot.join("|")})?`).join("")}$`);
    const stems = Array.from(typed, (_, length) => typed.slice(0, length)).filter(
      (stem) => stem.length >= SHORTEST_STEM && ending.test(typed.slice(stem.length)),
    );
    return (word) => {
      if (!word.startsWith(stems[0] ?? typed)) return 0;
      if (word === typed) return LIKENESS.same;
      const inflects = (/** @type {string} */ stem) => word.startsWith(stem) && ending.test(word.slice(stem.length));
      if (typed.length > 1 && inflects(typed)) return LIKENESS.inflected;
      if (stems.some(inflects)) return LIKENESS.related;
      return word.startsWith(typed) ? LIKENESS.begun : 0;
    };
  }

  /**
   * For each word of `query`, what gives the likeness to it of a folded word of `lang`.
   * @param {string} query
   * @param {string} lang
   * @returns {((word: string, loose?: string) => number)[]}
   */
  function matchers(query, lang) {
    const { spelling, suffixes } = grammarOf(lang);
    const looseSuffixes = suffixes.map((slot) => slot.map(loosen));
    return wanaFold.words(query, spelling).slice(0, MOST_WORDS).map(({ word: typed }) => {
      const strictly = likenessTo(typed, suffixes);
      const loosely = likenessTo(loosen(typed), looseSuffixes);
      const stem = lang.split("-")[0] === "en" && /^[a-z]{3,}$/.test(typed) ? englishStem(typed) : "";
      const isRelated = (/** @type {string} */ word) => stem && word[0] === stem[0] && englishStem(word) === stem;
      return (word, loose = loosen(word)) => Math.max(strictly(word), LOOSELY * loosely(loose), isRelated(word) ? LIKENESS.related : 0);
    });
  }

  /**
   * The words of `text`, folded as `lang` does it.
   * @param {string} text
   * @param {string} lang
   */
  const words = (text, lang) => wanaFold.words(text, grammarOf(lang).spelling);

  /**
   * Gives the words of any text in `lang`, each with its place and its best likeness to a word of `query`.
   * @param {string} query
   * @param {string} lang
   */
  function scanner(query, lang) {
    const all = matchers(query, lang);
    return (/** @type {string} */ text) =>
      words(text, lang).map(({ word, start, end }) => {
        return { start, end, likeness: Math.max(0, ...all.map((matcher) => matcher(word))) };
      });
  }

  return { loosen, matchers, scanner, words };
})();
