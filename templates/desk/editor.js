// The boxes in which a reviewer types. Keeping a text never changes the box, its caret or its undo history.

/* global deskPage, deskMarkup, deskFaults */
/* exported deskEditor */
const deskEditor = (() => {
  "use strict";

  const { say, make, fill, button, inLanguage } = deskPage;

  /** Spacing is no change to a text. @param {string} text */
  const spaced = (text) => text.trim().replace(/[ \t]+/g, " ");

  /**
   * A text box that is hidden at first, and grows with its text.
   * @param {string} label
   * @param {{lang?: string, dir: string}} language
   * @param {(text: string) => void} keep Is given each text that differs from the last in more than spacing.
   */
  function field(label, language, keep) {
    const input = make("textarea", { rows: 2, spellcheck: false, ...language });
    const element = make(
      "div",
      { className: "field", hidden: true },
      make("label", {}, make("span", {}, label), input),
    );
    /** What is kept, which may lack a space that the box has. */
    let kept = "";
    let isTyping = false;
    input.addEventListener("input", () => {
      isTyping = true;
      if (spaced(input.value) !== spaced(kept)) keep(input.value);
      isTyping = false;
    });
    const show = (/** @type {string} */ text) => {
      if (!isTyping && spaced(text) !== spaced(kept)) input.value = text;
      kept = isTyping ? input.value : text;
      if (!element.hidden && input.scrollHeight > input.clientHeight)
        input.style.height = `${input.scrollHeight + 4}px`;
    };
    return { element, input, show };
  }

  /**
   * Replaces the selection as typing would. Unlike `setRangeText`, this leaves the browser able to undo it.
   * @param {HTMLTextAreaElement} input
   * @param {string} text
   */
  function type(input, text) {
    input.focus();
    document.execCommand("insertText", false, text);
  }

  /**
   * Buttons that type the source's marks, which are hard to type in the middle of right-to-left text.
   * @param {Segment} segment
   * @param {HTMLTextAreaElement} input
   */
  function insertions(segment, input) {
    const found = deskMarkup.marks(segment, segment.source).filter(({ parts }) => !parts.escaped && !parts.address);
    const marks = new Map(
      found.map(({ text, parts }) => (parts.term ? [`[[${parts.term}]]`, { term: parts.term }] : [text, parts])),
    );
    for (const term of segment.lesson === undefined ? [] : (segment.terms ?? [])) marks.set(`[[${term}]]`, { term });
    const chip = (/** @type {[string, Record<string, string>]} */ [text, parts]) =>
      Object.assign(
        button(deskMarkup.drawMark(segment, parts), () => type(input, text), "chip"),
        { title: text },
      );
    const label = make("span", { className: "aside" }, say("insert"));
    return marks.size > 0 ? [make("div", { className: "chips" }, label, ...[...marks].map(chip))] : [];
  }

  /**
   * Corrects the look-alike letters in the box, and leaves the caret among the same letters.
   * @param {Segment} segment
   * @param {HTMLTextAreaElement} input
   */
  function correct(segment, input) {
    let [text, caret] = [input.value, input.selectionEnd];
    for (const { at, typed, meant } of deskFaults.lookAlikes(segment, text).reverse()) {
      text = text.slice(0, at) + meant + text.slice(at + typed.length);
      if (at + typed.length <= caret) caret -= typed.length - meant.length;
    }
    input.select();
    type(input, text);
    input.setSelectionRange(caret, caret);
  }

  /**
   * The box for the translation of `segment`, with its buttons.
   * @param {Segment} segment
   * @param {(text: string) => void} keep
   */
  function translation(segment, keep) {
    const { element, input, show } = field(say("translation"), inLanguage(), keep);
    const letters = make("span", { className: "letters" });
    const words = make("span", {}, say("look_alikes"));
    const offer = make("div", { className: "note offer" }, words, letters);
    offer.append(button(say("correct"), () => correct(segment, input)));
    element.append(offer, ...insertions(segment, input));
    const pair = (/** @type {[string, string]} */ [typed, meant]) =>
      make("bdi", inLanguage(), make("del", {}, typed), " ← ", make("ins", {}, meant));
    const showWithOffer = (/** @type {string} */ text) => {
      show(text);
      const found = new Map(deskFaults.lookAlikes(segment, input.value).map(({ typed, meant }) => [typed[0], meant]));
      offer.hidden = found.size === 0;
      fill(letters, [...found].map(pair));
    };
    return { element, input, show: showWithOffer };
  }

  return { field, translation };
})();
