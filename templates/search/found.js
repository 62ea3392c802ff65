// Marks the words of a query in the section to which a result led, and brings the best of them into view.

/* global wanaMatch */
/* exported wanaFound */
const wanaFound = (() => {
  "use strict";

  /** What the index leaves out, and the interface's own words. */
  const SKIPPED = "svg, math, .ui, .label, .missing, .choices, .solution, .reveal:is(.answer, .hint), .shown, .facts, nav";
  /** No word reaches from one of these into another. */
  const BLOCKS = ".twins > *, td, th, pre, p, li, div";
  let marked = "";

  /** @typedef {{ text: string, nodes: { node: Node, start: number }[] }} Passage */

  /**
   * The text of each block of the section that `heading` starts, or else of the page's opening.
   * @param {Element | null} heading
   */
  function passages(heading) {
    const whole = heading?.closest(".step, li") ?? wana.one("main") ?? document.body;
    const end = heading ? null : wana.one(".step > :is(h2, h3), .cards", whole);
    const walker = document.createTreeWalker(whole, NodeFilter.SHOW_TEXT);
    if (heading) walker.currentNode = heading;
    /** @type {Map<HTMLElement, Passage>} */
    const found = new Map();
    for (let node; (node = walker.nextNode()) && !end?.contains(node); ) {
      const block = node.parentElement?.closest(BLOCKS);
      if (!(block instanceof HTMLElement) || node.parentElement?.closest(SKIPPED)) continue;
      const passage = found.get(block) ?? { text: "", nodes: [] };
      passage.nodes.push({ node, start: passage.text.length });
      passage.text += node.textContent;
      found.set(block, passage);
    }
    return found;
  }

  /**
   * @param {Passage} passage
   * @param {{ start: number, end: number }} word
   */
  function rangeOf({ nodes }, { start, end }) {
    const first = nodes.filter((piece) => piece.start <= start).pop() ?? nodes[0];
    const last = nodes.filter((piece) => piece.start < end).pop() ?? nodes[0];
    const range = new Range();
    range.setStart(first.node, start - first.start);
    range.setEnd(last.node, end - last.start);
    return range;
  }

  /**
   * Opens the boxes around a block, and shows it even if it is in a language that the reader has hidden.
   * @param {HTMLElement} block
   */
  function uncover(block) {
    const twin = block.closest(".twins > *");
    if (twin instanceof HTMLElement && isHidden(twin)) twin.style.setProperty("display", "block", "important");
    for (let box = block.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  }

  /** @param {Element} block */
  const isHidden = (block) => getComputedStyle(block.closest(".twins > *") ?? block).display === "none";

  /** Step by step, a lesson opens where its reader left off, but its opening is part of the first step. */
  function showFirstStep() {
    const heading = wana.one(".step > :is(h2, h3)");
    if (!heading || heading.offsetParent) return;
    history.replaceState(history.state, "", `#${encodeURIComponent(heading.id)}`);
    dispatchEvent(new Event("hashchange"));
  }

  /** @param {string} query */
  function mark(query) {
    marked = query;
    const target = wana.target(location.hash);
    if (!target) showFirstStep();
    const blocks = Array.from(passages(target?.closest("main") ? target : null), ([block, passage]) => {
      const lang = block.closest("[lang]")?.getAttribute("lang") ?? "";
      const words = wanaMatch.scanner(query, lang)(passage.text).filter(({ likeness }) => likeness);
      const likeness = words.reduce((best, word) => Math.max(best, word.likeness), 0);
      return { block, likeness, ranges: words.map((word) => rangeOf(passage, word)) };
    }).filter(({ likeness }) => likeness);
    const inSight = blocks.filter(({ block }) => !isHidden(block));
    const shown = inSight.length ? inSight : blocks;
    for (const { block } of shown) uncover(block);
    // Old browsers: they scroll to the words, and do not mark them.
    if ("Highlight" in window) CSS.highlights.set("wana-found", new Highlight(...blocks.flatMap(({ ranges }) => ranges)));
    (target ?? document.body).scrollIntoView();
    const best = shown.sort((a, b) => b.likeness - a.likeness)[0]?.ranges[0].getBoundingClientRect();
    if (best && best.bottom > innerHeight) scrollBy(0, best.top - innerHeight / 2);
  }

  return { mark, query: () => marked };
})();
