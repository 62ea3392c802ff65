// The panel under the chosen term: its forms, and what is left to do after it has changed.

/* global deskPage, deskWork, deskMarkup, deskRespell */
/* exported deskTerm */
const deskTerm = (() => {
  "use strict";

  const { data, byId, say, number, make, fill, button, inLanguage } = deskPage;
  const work = deskWork;
  const MOST_FORMS = 16;

  /**
   * @param {string} id
   * @param {() => void} changed
   * @param {CardHost["show"]} show
   */
  function draw(id, changed, show) {
    const entry = work.term(id);
    byId("term").hidden = !entry;
    if (!entry) return;
    const uses = deskRespell.usesOf(id);
    const proposals = () =>
      uses.flatMap((segment) => {
        const proposal = deskRespell.proposal(segment, id);
        return proposal ? [/** @type {[Segment, Proposal]} */ ([segment, proposal])] : [];
      });
    const isSure = (/** @type {[Segment, Proposal]} */ [, { doubt }]) => !doubt;
    const outdated = proposals();
    const sure = outdated.filter(isSure).length;
    const open = outdated.length - sure;
    const hasLink = (/** @type {Segment} */ segment) =>
      deskMarkup
        .marks(segment, work.targetOf(segment))
        .some(({ parts }) => parts.term && !parts.wording && deskMarkup.term(parts.term)?.id === id);
    const [isChanged, done] = [work.isEdited(entry), deskRespell.changedFor(entry).length];
    const then = (/** @type {() => void} */ act) => () => {
      act();
      changed();
      draw(id, changed, show);
      byId("found").focus({ preventScroll: true });
    };
    const takeAll = then(() => deskRespell.take(id, proposals().filter(isSure)));
    const undo = then(() => deskRespell.undo(entry));
    const decide = () => show({ term: id, state: "outdated" });
    /** @type {(key: string, count: number, ...tools: Child[]) => Child} */
    const line = (key, count, ...tools) =>
      count > 0 && make("div", { className: "actions" }, make("p", {}, say(`term.${key}`, { count })), ...tools);
    fill(byId("term"), [
      !isChanged && forms(id, uses),
      !isChanged && make("p", { className: "aside" }, say("term.how")),
      isChanged && line("linked", uses.filter(hasLink).length),
      line("typed", sure, button(say("term.take_all", { count: sure }), takeAll, "button main")),
      line("done", done, button(say("term.undo"), undo)),
      line("undecided", open, button(say("term.decide"), decide)),
      isChanged && outdated.length === 0 && make("p", { className: "settled" }, say("term.none_left")),
      isChanged && data.isPartial && make("p", { className: "aside" }, say("term.part")),
      isChanged && make("p", { className: "aside" }, say("term.endings")),
      isChanged && entry.target && avoidOld(entry, changed),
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

  /**
   * @param {Segment} entry
   * @param {() => void} changed
   */
  function avoidOld(entry, changed) {
    const box = make("input", { type: "checkbox", checked: work.draftOf(entry).avoid.length > 0 });
    box.onchange = () => {
      work.change([[entry, { avoid: box.checked ? [entry.target] : [] }]]);
      changed();
    };
    return make("label", { className: "tick" }, box, say("term.avoid_old", { words: entry.target }));
  }

  return { draw };
})();
