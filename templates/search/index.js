// Unpacks the index that `src/html/search/index.rs` wrote, and ranks its sections for a query.

/**
 * @typedef {object} WanaSection
 * @property {string} url Of its page, from the top of the site.
 * @property {string} id Empty for the opening of a page.
 * @property {string[]} headings In each language, and empty where there is none.
 * @property {string[]} titles Of its page.
 * @property {string[]} lectures Such as "Lecture 1.6".
 * @property {number} place Among the sections of its page.
 * @property {boolean} isTerm
 */

/**
 * @typedef {object} WanaLanguage
 * @property {string} code
 * @property {string} dir
 * @property {string[]} words
 * @property {string[]} loose The words as a keyboard without special letters gives them.
 * @property {Uint8Array} postings
 * @property {number[]} starts Where the postings of each word start.
 */

/** @typedef {{ sections: WanaSection[], languages: WanaLanguage[] }} WanaUnpacked */
/** @typedef {{ section: WanaSection, score: number, column: number, ownWords: number }} WanaResult
 * `column` is the language in which it was found. `ownWords` counts the words of the query that it has in the reader's.
 */

/* global wanaMatch */
/* exported wanaIndex */
const wanaIndex = (() => {
  "use strict";

  /** For a word that a section has once, a few times, often, or in its heading. */
  const WEIGHTS = [1, 1.4, 1.8, 3];
  /** What remains of a score in a language that the reader is not reading. */
  const FOREIGN = 0.7;
  /** So many of the best results have their headings compared with the whole query. */
  const REFINED = 100;
  /** A name and "star", in English, Sorani or Persian. A name in Arabic letters is that of the letter A. */
  const SPOKEN_STAR = /(^|[^\p{L}])([a-z]+?|ئە[یي]|ئێ[یي]?|ا[یي])[\s\u200C_-]*(?:star|\*|(?:ئێ|ا)?ستاره?|ئەستێرە)(?!\p{L})/giu;

  /** @param {string} packed */
  function inflate(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  }

  /**
   * @param {{ code: string, dir: string, words: string, postings: string }} packed
   * @returns {Promise<WanaLanguage>}
   */
  async function unpackLanguage({ code, dir, ...packed }) {
    const [text, bytes] = await Promise.all([inflate(packed.words).text(), inflate(packed.postings).arrayBuffer()]);
    const postings = new Uint8Array(bytes);
    let word = "";
    const words = (text.match(/[^][ -\uFFFF]*/g) ?? []).map((rest) => {
      return (word = word.slice(0, rest.charCodeAt(0)) + rest.slice(1));
    });
    const starts = [0];
    words.forEach((_, at) => starts.push(postings.indexOf(0, starts[at]) + 1));
    return { code, dir, words, loose: words.map(wanaMatch.loosen), postings, starts };
  }

  /** @returns {Promise<WanaUnpacked>} */
  async function unpack() {
    const packed = Reflect.get(window, "wanaPackedIndex");
    /** @type {[{ url: string, lectures: string[], sections: string[][] }[], WanaLanguage[]]} */
    const [pages, languages] = await Promise.all([
      inflate(packed.pages).json(),
      Promise.all(packed.languages.map(unpackLanguage)),
    ]);
    const sections = pages.flatMap(({ url, lectures, sections }, at) => {
      const page = { url, lectures, titles: sections[0].slice(1), isTerm: at === pages.length - 1 };
      return sections.map(([id, ...headings], place) => ({ id, headings, place, ...page }));
    });
    return { sections, languages };
  }

  /**
   * Each section's score for one word of the query. A word that few sections have counts for more.
   * @param {WanaLanguage} language
   * @param {(word: string, loose: string) => number} matcher
   * @param {number} total The number of sections.
   */
  function scores({ words, loose, postings, starts }, matcher, total) {
    const best = new Float32Array(total);
    let holders = 0;
    words.forEach((word, place) => {
      const likeness = matcher(word, loose[place]);
      for (let at = starts[place], section = -1; likeness && postings[at]; ) {
        let number = 0;
        for (let shift = 0; !shift || postings[at - 1] & 0x80; shift += 7) number |= (postings[at++] & 0x7f) << shift;
        section += number >> 2;
        holders += Number(!best[section]);
        best[section] = Math.max(best[section], likeness * WEIGHTS[number & 3]);
      }
    });
    const rarity = Math.log((total + 1) / (holders + 0.5));
    return best.map((score) => score * rarity);
  }

  /**
   * Raises results whose heading says little but the query, and above all terms and whole lessons of that name.
   * @param {WanaResult[]} results
   * @param {WanaLanguage[]} languages
   * @param {string} query
   */
  function refine(results, languages, query) {
    const scanners = languages.map(({ code }) => wanaMatch.scanner(query, code));
    for (const result of results) {
      const { headings, titles, id, isTerm } = result.section;
      const [heading, title] = [headings, titles].map((texts) => {
        const words = scanners[result.column](texts[result.column]);
        return words.reduce((sum, { likeness }) => sum + likeness / words.length, 0);
      });
      result.score *= 1 + heading * (isTerm || !id ? 1.5 : 1) + title / 2;
    }
  }

  /**
   * The sections that have the most words of the query, and whether they have them all. Those in the reader's
   * language come first, and then the best.
   * @param {WanaUnpacked} index
   * @param {string} query
   * @param {string} lang The reader's.
   */
  function search({ sections, languages }, query, lang) {
    const own = languages.findIndex(({ code }) => code === lang);
    const tables = languages.map((language) =>
      wanaMatch.matchers(query, language.code).map((matcher) => scores(language, matcher, sections.length)),
    );
    const found = sections.map((section, at) => {
      const best = (/** @type {number} */ word) => Math.max(...tables.map((table) => table[word][at]));
      const byWord = tables[0].map((_, word) => tables[own]?.[word][at] || FOREIGN * best(word));
      const sums = tables.map((table) => sum(table.map((scores) => scores[at])));
      const column = sums[own] ? own : sums.indexOf(Math.max(...sums));
      const words = byWord.filter(Boolean).length;
      // A glossary entry gives the reader's word for a word of any language.
      const ownWords = section.isTerm ? words : (tables[own]?.filter((scores) => scores[at]).length ?? 0);
      return { section, score: sum(byWord), column, ownWords, words };
    });
    const most = found.reduce((most, { words }) => Math.max(most, words), 1);
    const byScore = (/** @type {WanaResult} */ a, /** @type {WanaResult} */ b) => b.ownWords - a.ownWords || b.score - a.score;
    const results = found.filter(({ words }) => words === most).sort(byScore);
    refine(results.slice(0, REFINED), languages, query);
    return { results: results.sort(byScore), isWhole: most === tables[0].length };
  }

  /**
   * `query` with "A star" and its like written as the course writes them: "A*".
   * @param {WanaUnpacked} index
   * @param {string} query
   */
  function withStars({ languages }, query) {
    return query.replace(SPOKEN_STAR, (spoken, before, name) => {
      const written = `${/^[a-z]/i.test(name) ? name : "A"}*`;
      return languages.some(({ words }) => words.includes(written.toLowerCase())) ? before + written : spoken;
    });
  }

  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

  return { unpack, search, withStars };
})();
