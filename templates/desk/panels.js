// What stands around the cards: progress, and the chosen term.

/* global deskPage, deskWork, deskMarkup, deskRespell */
/* exported deskPanels */
const deskPanels = (() => {
  "use strict";

  const { data, byId, say, number, make, fill, button, inLanguage } = deskPage;
  const work = deskWork;
  /** @type {ReviewState[]} */
  const STATES = ["approved", "stale", "awaiting", "untranslated"];
  const MOST_FORMS = 16;

  function progress() {
    const counts = { approved: 0, stale: 0, awaiting: 0, untranslated: 0 };
    for (const segment of data.segments) counts[work.stateOf(segment)]++;
    const present = STATES.filter((state) => counts[state] > 0);
    const share = (/** @type {ReviewState} */ state) => {
      const element = make("span", { className: state });
      element.style.flexGrow = String(counts[state]);
      return element;
    };
    const key = (/** @type {ReviewState} */ state) =>
      make("li", { className: state }, say(`state.${state}`), " ", make("b", {}, number(counts[state])));
    fill(byId("progress"), [
      make("div", { className: "bar" }, ...present.map(share)),
      make("ul", {}, ...present.map(key)),
    ]);
    const unsent = [...work.drafts.values()].filter((draft) => !draft.isSaved).length;
    Object.assign(byId("unsent"), { hidden: unsent === 0, textContent: number(unsent), title: say("unsent") });
  }

  /**
   * The forms in which the term `id` stands, and what its new words do to them.
   * @param {string} id
   * @param {Segment[]} uses
   * @param {() => void} changed
   */
  function term(id, uses, changed) {
    const entry = work.term(id);
    byId("term").hidden = !entry;
    if (!entry) return;
    const proposals = () =>
      uses.flatMap((segment) => {
        const text = deskRespell.proposal(segment, id);
        return text === undefined ? [] : [/** @type {[Segment, string]} */ ([segment, text])];
      });
    const isReady = (/** @type {[Segment, string]} */ [segment, text]) => text !== work.targetOf(segment);
    const outdated = proposals();
    const ready = outdated.filter(isReady);
    const hasLink = (/** @type {Segment} */ segment) =>
      deskMarkup
        .marks(segment, work.targetOf(segment))
        .some(({ parts }) => parts.term?.toLowerCase() === id.toLowerCase() && !parts.wording);
    const isChanged = work.isEdited(entry);
    const takeAll = () => {
      deskRespell.take(id, proposals().filter(isReady));
      changed();
      byId("found").focus();
    };
    fill(byId("term"), [
      forms(id, uses),
      !isChanged && make("p", { className: "aside" }, say("term.how")),
      isChanged && make("p", {}, say("term.linked", { count: uses.filter(hasLink).length })),
      (isChanged || outdated.length > 0) && make("p", {}, say("term.typed", { count: outdated.length })),
      isChanged && make("p", { className: "aside" }, say("term.endings")),
      ready.length > 0 && button(say("term.take_all", { count: ready.length }), takeAll),
      isChanged && entry.target && avoidOld(entry),
    ]);
  }

  /**
   * @param {string} id
   * @param {Segment[]} uses
   */
  function forms(id, uses) {
    /** @type {Map<string, {count: number, way: string}>} */
    const counts = new Map();
    for (const [used, words, way] of uses.flatMap((segment) => segment.targetUses ?? [])) {
      if (used === id) counts.set(words, { count: (counts.get(words)?.count ?? 0) + 1, way });
    }
    const commonest = [...counts].sort(
      ([, one], [, other]) =>
        Number(other.way === "avoided") - Number(one.way === "avoided") || other.count - one.count,
    );
    const chip = (/** @type {(typeof commonest)[0]} */ [words, { count, way }]) =>
      make(
        "span",
        { className: "chip" },
        make(way === "avoided" ? "del" : "bdi", inLanguage(), words),
        make("small", {}, number(count)),
      );
    return (
      counts.size > 0 &&
      make(
        "div",
        { className: "chips" },
        make("span", { className: "aside" }, say("term.forms")),
        ...commonest.slice(0, MOST_FORMS).map(chip),
      )
    );
  }

  /** @param {Segment} entry */
  function avoidOld(entry) {
    const box = make("input", { type: "checkbox", checked: work.draftOf(entry).avoid.length > 0 });
    box.onchange = () => {
      work.change([[entry, { avoid: box.checked ? [entry.target] : [] }]]);
      progress();
    };
    return make("label", { className: "tick" }, box, say("term.avoid_old", { words: entry.target }));
  }

  return { STATES, progress, term };
})();
