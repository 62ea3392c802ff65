// Words and their folded spelling, exactly as `src/language/fold.rs` has them. A browser test compares the two.

/* exported wanaFold */
const wanaFold = (() => {
  "use strict";

  const TATWEEL = "\u0640";
  /** Marks and invisible characters, which belong to a word but are no letters of it. */
  const SILENT = String.raw`(?:[\u064B-\u065F]|\u0670|[\u200C-\u200F]|\u00AD|[\u0300-\u036F])`;
  const ARABIC_BLOCKS = String.raw`[\u0600-\u06FF\u0750-\u08FF\uFB50-\uFDFF\uFE70-\uFEFC]`;
  const ARABIC = String.raw`(?!${SILENT}|${TATWEEL})(?=\p{Alphabetic})${ARABIC_BLOCKS}`;
  const OTHER = String.raw`(?!${SILENT}|${TATWEEL}|${ARABIC})[\p{Alphabetic}\p{N}]`;
  const WORD = new RegExp(`${ARABIC}(?:${ARABIC}|${SILENT}|${TATWEEL})*|${OTHER}(?:${OTHER}|${SILENT}|\\*)*`, "gu");
  const IS_SILENT = new RegExp(`${SILENT}|${TATWEEL}`, "u");

  /** @param {string} list Groups of letters. The last of each replaces those before it. */
  const table = (list) => new Map(list.split(" ").map((group) => [group.slice(0, -1), group.slice(-1)]));
  const EVERYWHERE = "\u0643\u06A9 \u064A\u06CC \u0649\u06CC \u06CC\u0654\u0626";
  /** A letter, or a letter with its mark, and what it stands for. @type {Record<string, Map<string, string>>} */
  const REPLACED = {
    sorani: table(
      `${EVERYWHERE} \u0647\u06D5 \u06BE\u06D5 \u0629\u06D5 \u0624\u06C6 ` +
        "\u0644\u064E\u06B5 \u0648\u064E\u06C6 \u06CC\u064E\u06CE \u0631\u0650\u0695",
    ),
    persian: table(`${EVERYWHERE} \u06C0\u0647 \u0629\u0647 \u06BE\u0647 \u0623\u0627 \u0625\u0627`),
    other: table(EVERYWHERE),
  };

  /**
   * @param {string} word
   * @param {string} spelling
   */
  function fold(word, spelling) {
    const replaced = REPLACED[spelling];
    /** @type {string[]} */
    const letters = [];
    for (const letter of word) {
      const pair = letters[letters.length - 1] + letter;
      if (/[\u0660-\u0669\u06F0-\u06F9]/.test(letter)) letters.push(String(letter.charCodeAt(0) % 16));
      else if (!IS_SILENT.test(letter)) letters.push(...(replaced.get(letter) ?? letter.toLowerCase()));
      else if (letter >= "\u0300" && letter <= "\u036F") letters.splice(-1, 1, [...pair.normalize()][0]);
      else letters.splice(-1, 1, replaced.get(pair) ?? pair.slice(0, -1));
    }
    const folded = letters.join("");
    return spelling === "sorani" ? folded.replace(/^\u0631/, "\u0695").replace(/^\u0648\u0648/, "\u0648") : folded;
  }

  /**
   * Each word of `text`, folded, with its place.
   * @param {string} text
   * @param {string} spelling
   */
  function words(text, spelling) {
    return Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => {
      return { word: fold(word, spelling), start, end: start + word.length };
    });
  }

  return { words };
})();
