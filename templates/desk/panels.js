// How much of the course is approved, and how much work is unsaved.

/* global deskPage, deskWork */
/* exported deskPanels */
const deskPanels = (() => {
  "use strict";

  const { data, byId, say, number, make, fill } = deskPage;
  const work = deskWork;
  /** @type {ReviewState[]} */
  const STATES = ["approved", "stale", "awaiting", "untranslated"];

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

  return { STATES, progress };
})();
