// Takes one change back out of a text that may have been edited since.

/* exported deskRevert */
const deskRevert = (() => {
  "use strict";

  /** @param {string} text */
  const tokens = (text) => text.match(/[\p{L}\p{M}\u200c]+|[^]/gu) ?? [];

  /**
   * For each token of `from`, its place in `to`, or -1 if their longest common subsequence lacks it.
   * @param {string[]} from
   * @param {string[]} to
   */
  function align(from, to) {
    const longest = Array.from({ length: from.length + 1 }, () => new Uint16Array(to.length + 1));
    for (let row = from.length - 1; row >= 0; row--) {
      for (let column = to.length - 1; column >= 0; column--) {
        longest[row][column] =
          from[row] === to[column]
            ? longest[row + 1][column + 1] + 1
            : Math.max(longest[row + 1][column], longest[row][column + 1]);
      }
    }
    let column = 0;
    return from.map((token, row) => {
      while (column < to.length && token !== to[column] && longest[row + 1][column] < longest[row][column + 1])
        column++;
      return token === to[column] ? column++ : -1;
    });
  }

  /**
   * `text` without the change that made `after` of `before`. Words that have been typed over since then stay.
   * @param {string} text
   * @param {string} before
   * @param {string} after
   */
  return function revert(text, before, after) {
    if (text === after) return before;
    const [now, old, changed] = [text, before, after].map(tokens);
    const [inOld, inNow] = [[...align(changed, old), old.length], align(changed, now)];
    const result = [...now];
    let [start, oldStart] = [0, 0];
    inOld.forEach((oldEnd, end) => {
      if (oldEnd < 0) return;
      // Words that the change only removed go back after the token before them.
      const first = start === end ? start - 1 : start;
      const places = inNow.slice(Math.max(first, 0), end);
      if (places.length > 0 && places.every((place, at) => place >= 0 && place === places[0] + at)) {
        const restored = old.slice(oldStart, oldEnd).join("");
        if (start === end) result[places[0]] += restored;
        else result.fill("", places[0], places[0] + places.length)[places[0]] = restored;
      }
      [start, oldStart] = [end + 1, oldEnd + 1];
    });
    return result.join("");
  };
})();
