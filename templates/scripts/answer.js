// Grades a typed answer. It follows src/view/answer, and tests/quizzes/answers.json tests both.

/**
 * @typedef {{ digits: string, tolerance?: number }} NumberAnswer
 * @typedef {object} Answer Exactly one of these is present.
 * @property {NumberAnswer} [number]
 * @property {string[]} [name] Its spellings.
 * @property {{ items: Answer[] }} [sequence]
 * @property {Answer[]} [set]
 * @property {Answer[]} [any]
 */

/* exported wanaAnswer */
const wanaAnswer = (() => {
  "use strict";

  /** What an Arabic keyboard gives for a Kurdish or Persian letter. @type {Record<string, string>} */
  const LOOK_ALIKES = {
    "\u0643": "\u06A9", // kaf
    "\u064A": "\u06CC", // yeh
    "\u0649": "\u06CC",
    "\u06BE": "\u0647", // heh, and the vowel that such a keyboard lacks
    "\u06D5": "\u0647",
    "\u0629": "\u0647",
  };
  const TOKEN = /[-=]+>|-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?( ?\/ ?\d+)?|[a-z]+|[^\P{L}a-z]+|\S/gu;
  const SEPARATOR = /^([-=]+>?|[.,;\u061B:≈()[\]{}"«»“”\u2190-\u21FF\u2794-\u27BF\u27F5-\u27FF\u2B05])$/;
  /** What may stand between two items. */
  const LINKS = ["and", "then", "&", ">", "و", "پاشان", "سپس"];
  /** Words that make a number, written `#`, another number or a range. They are spelt as `fold` leaves them. */
  const QUALIFIED = [
    /[<>≤≥≠!√^+±×/] #|# [<>≤≥≠!^+±×*]|# (\/ [a-z]|[nxπ]|pi) | (log|ln|sqrt|exp|root of) #/,
    / (than|over|under|above|below|not|' t|except|all but|twice|double|half|half of|at most|at least|up to) #/,
    / (\S*تر له|\S*تر از|بیش از|حداقل|حداکثر|لانی کهم|نهک|نیوهی|نصف) #/,
    /# (k|(dozen|hundred|thousand|million|billion)s?|squared|سهد|صد|ههزار|هزار|ملیۆن|میلیون) /,
    /# (\S+ )?(or|at most|at least|and a half|یان|یا|نییه|نیست|و نیو|و نیم) /,
    / له # (\S+ )?\S+تره? /,
  ];
  /** What a few operations on floats may have added to a number, as a share of its size. */
  const FLOAT_ERROR = 1e-13;

  /**
   * Lower case, ASCII digits and signs, one form of each look-alike, and nothing that cannot be seen. A pair of `'` becomes `"`,
   * since any other is part of a name, as in S'.
   * @param {string} text
   */
  function fold(text) {
    return text
      .replace(/(\p{L})[²³]/gu, "$1")
      .replace(/(\p{Nd})([¼-¾⅐-⅞])/gu, "$1 $2")
      .replace(/[¹²³⁰⁴-⁹]+/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\u064B-\u0655]|[\p{Cf}\u0640]/gu, "")
      .replace(/[\u0660-\u0669\u06F0-\u06F9]/g, (digit) => String(digit.charCodeAt(0) % 16))
      .replace(/[\u0600-\u06FF]/g, (letter) => LOOK_ALIKES[letter] ?? letter)
      .replace(/\u066B/g, ".")
      .replace(/[\u060C\u066C]/g, ",")
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/\u2044/g, "/")
      .replace(/[‘’′]/g, "'")
      .replace(/(^|[^\p{L}\p{N}'])'([^']*)'/gu, '$1"$2"')
      .trim()
      .replace(/∞|\binf(inity)?\b/g, "1e999");
  }

  /**
   * Folded text, with a route in the order that its arrows give. In Arabic script, the one that points left points onward.
   * @param {string} text
   */
  function read(text) {
    const backward = /[\u0620-\u06FF]/.test(text) ? /<-+/ : /<-+|[←⇐⟵⬅]/;
    return fold(text).split(backward).reverse().join(",");
  }

  /**
   * The words and numbers of folded text. Text with none is one token.
   * @param {string} text
   */
  function tokens(text) {
    const found = [...text.matchAll(TOKEN)].filter(([token]) => !SEPARATOR.test(token));
    const written = found.map(({ 0: token, index = 0 }) => {
      // Straight after an item, a dash is no minus sign.
      const unsigned = /[\p{L}\p{N})\]-]/u.test(text.charAt(index - 1)) ? token.replace(/^-/, "") : token;
      return unsigned.replace(/ /g, "").replace(/^(-?)0+(\d)/, "$1$2");
    });
    return written.length ? written : [text.replace(/\s/g, "")];
  }

  /**
   * The one number of folded text, unless the words beside it change its meaning.
   * @param {string} text
   */
  function loneNumber(text) {
    const plain = text
      .replace(/^(.*[^<>!])?[=≈]/, "")
      .replace(/(^ *-|minus|negative|سالب|نێگهتیڤ|منفی|منهای) */, " -")
      .replace(/^ *\+/, "")
      .replace(/(^|[^\d.,/])(\d{1,6}) (\d{1,2})\/(\d{1,6})/, (_, before, whole, above, below) => {
        return `${before}${whole * below + Number(above)}/${below}`;
      })
      .replace(/\d[\d,. ]*\d/, (digits) => {
        // A space sets off thousands. A comma does too, or is the decimal point.
        if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/.test(digits)) return digits.replace(/[, ]/g, "");
        return /^\d+,\d+$/.test(digits) ? digits.replace(",", ".") : digits;
      });
    const words = tokens(plain);
    const numbers = words.filter((word) => /\d$/.test(word));
    const sentence = ` ${words.map((word) => (word === numbers[0] ? "#" : word)).join(" ")} `;
    return numbers.length === 1 && !QUALIFIED.some((pattern) => pattern.test(sentence)) ? numbers[0] : "";
  }

  /**
   * Whether a token is the number, a fraction that equals it, or the number rounded to two or more places.
   * @param {string} token
   * @param {NumberAnswer} answer
   */
  function isNear(token, { digits, tolerance }) {
    if (!/\d$/.test(token)) return false;
    if (tolerance === undefined && [token, digits].every((text) => /^-?\d+$/.test(text))) return token === digits;
    const [above, below] = token.split("/");
    const [mantissa, exponent = 0] = above.split("e");
    const given = Number(above) / Number(below ?? 1);
    const places = below ? 0 : (mantissa.split(".")[1] ?? "").length - Number(exponent);
    const allowed = tolerance ?? (places >= 2 && given !== 0 ? 0.5 * 10 ** -places : 0);
    const value = Number(fold(digits));
    return given === value || (isFinite(value) && Math.abs(given - value) <= allowed + Math.abs(value) * FLOAT_ERROR);
  }

  /**
   * Each place where `answer` can end, if it starts at `given[start]`.
   * @param {Answer} answer
   * @param {string[]} given
   * @param {number} start
   * @returns {number[]}
   */
  function ends({ number, name, sequence, set = [], any }, given, start) {
    /** @type {(item: Answer, at: number) => number[]} */
    const itemEnds = (item, at) => {
      const linked = at > start && LINKS.includes(given[at]) ? ends(item, given, at + 1) : [];
      return [...ends(item, given, at), ...linked];
    };
    if (number) return isNear(given[start] ?? "", number) ? [start + 1] : [];
    if (any) return any.flatMap((answer) => ends(answer, given, start));
    if (name) {
      const spellings = name.map((spelling) => tokens(read(spelling)));
      const spelt = spellings.filter((words) => words.every((word, at) => given[start + at] === word));
      return spelt.map((words) => start + words.length);
    }
    if (sequence) {
      return sequence.items.reduce((all, item) => [...new Set(all.flatMap((at) => itemEnds(item, at)))], [start]);
    }
    /** @type {(at: number, unused: Answer[]) => number[]} */
    const inAnyOrder = (at, unused) => {
      if (!unused.length) return [at];
      return unused.flatMap((item) => {
        const others = unused.filter((other) => other !== item);
        return [...new Set(itemEnds(item, at))].flatMap((end) => inAnyOrder(end, others));
      });
    };
    return inAnyOrder(start, set);
  }

  /**
   * @param {string} typed
   * @param {Answer} answer
   * @returns {boolean}
   */
  function isRight(typed, answer) {
    if (answer.any) return answer.any.some((alternative) => isRight(typed, alternative));
    const text = read(typed);
    if (answer.number) return isNear(loneNumber(text), answer.number);
    // "SAG" for S, A, G.
    const readings = !answer.name && /^[a-z]+$/.test(text) ? [tokens(text), [...text]] : [tokens(text)];
    return readings.some((given) => ends(answer, given, 0).includes(given.length));
  }

  return { isRight };
})();
