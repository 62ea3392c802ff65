// Words and their endings, by the tables and the rules of `src/language/endings.rs` and `suffixes.rs`.

/**
 * @typedef {object} DeskGrammar
 * @property {"sorani" | "persian" | "other"} spelling
 * @property {string[][]} suffixes An ending is at most one suffix from each of these slots, in order.
 * @property {string[][]} endings How each starts after a consonant, an open vowel, ی and یی. `$` is its end.
 */

/* global deskPage */
/* exported deskEndings */
const deskEndings = (() => {
  "use strict";

  const { spelling, suffixes, endings } = deskPage.data.grammar;
  const IS_SORANI = spelling === "sorani";
  const SLOTS = suffixes.map((slot) => `(?:${slot.join("|")})?`).join("");
  const ENDING = new RegExp(`^${SLOTS}${IS_SORANI ? "و?" : ""}$`);
  const ARABIC_WORD = /^\u0640*([\u0620-\u065f\u066e-\u06d3\u06d5\u200c]*)/;

  /** One spelling for the ways in which keyboards type a letter. @param {string} text */
  const fold = (text) =>
    text
      .toLowerCase()
      .replace(/[يى]/g, "ی")
      .replace(/ك/g, "ک")
      .replace(/[هھة]/g, (letter) => (IS_SORANI ? "ە" : letter))
      .replace(/\u0640|\u200c|[\u064b-\u065f]/g, "");

  /** After a vowel, a folded ە is an h. @param {string} folded */
  function endsInOpenVowel(folded) {
    const vowels = /[اەۆێ]*$/.exec(folded)?.[0] ?? "";
    return vowels.length > 0 && !(vowels.length === 2 && vowels.endsWith("ە"));
  }

  /**
   * Whether `stem` and `rest` are one word and its ending.
   * @param {string} stem
   * @param {string} rest
   */
  function isInflection(stem, rest) {
    const [word, ending] = [fold(stem), fold(rest)];
    const isOtherWord =
      (endsInOpenVowel(word) && /^[ەێا]/.test(ending)) ||
      ending.includes("ەە") ||
      (word + "|" + ending).endsWith("ە|و");
    return ENDING.test(ending) && !(IS_SORANI && isOtherWord);
  }

  /**
   * The columns of the table that are right after `word`, the usual one first. None if it ends in no Kurdish letter.
   * @param {string} word
   * @param {string | null} [sound]
   */
  function columnsOf(word, sound) {
    const folded = fold(word.replace(/[ \u200c-\u200f\u2066-\u2069]+$/, ""));
    const isAfterVowel = endsInOpenVowel(folded.slice(0, -1));
    if (!IS_SORANI || !/[\u0620-\u064a\u066e-\u06d3\u06d5]$/.test(folded)) return [];
    const said = /[وی]$/.test(folded) && sound;
    if (said === "consonant") return [0];
    if (folded.endsWith("یی")) return [3];
    if (endsInOpenVowel(folded)) return [1];
    if (said === "vowel" || (folded.endsWith("ی") && !isAfterVowel)) return [2];
    return folded.endsWith("و") && !isAfterVowel ? [0, 2] : [0];
  }

  /**
   * `text`, which directly follows `word`, with the ending that starts it fitted to that word.
   * @param {string} word
   * @param {string} text
   * @param {{sound?: string | null, old?: string}} [about] `old` is the word that it was typed after, if that is known.
   */
  function fit(word, text, { sound, old = "" } = {}) {
    const [columns, oldColumns] = [columnsOf(word, sound), columnsOf(old)];
    const [whole, written] = ARABIC_WORD.exec(text) ?? ["", ""];
    const typed = fold(written);
    if (columns.length === 0 || !typed) return text;
    const readings = endings.flatMap((row) =>
      row.flatMap((form, column) => {
        if (!form || !`${typed}$`.startsWith(form) || (column > 1 && form.endsWith("$"))) return [];
        const inColumn = (/** @type {number} */ at) => (row[at] + `${typed}$`.slice(form.length)).replace("$", "");
        const fits = columns.includes(column);
        const rank = 4 * form.replace("$", "").length + 2 * Number(oldColumns.includes(column)) + Number(fits);
        const ending = fits ? typed : inColumn(columns[0]);
        return ENDING.test(inColumn(0)) ? [{ rank: rank + Number(!fits && ending === typed), ending }] : [];
      }),
    );
    const best = readings.sort((one, other) => other.rank - one.rank)[0];
    if (!best && !ENDING.test(typed)) return text;
    return (!best || best.ending === typed ? written : best.ending) + text.slice(whole.length);
  }

  return { fold, isInflection, fit };
})();
