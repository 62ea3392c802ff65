// What new words for a term do to the texts that have the old ones typed out. Links follow the glossary by themselves.
//
// A proposal is always made from the text as it was before this term's last change. So a second change, or an undo,
// never touches words that only happen to be the term's.

/**
 * @typedef {object} TermChange What has been done to the uses of one term.
 * @property {string} from The term's words in the course. Once the course has others, this change is in it.
 * @property {Record<string, [before: string, after: string]>} texts By the ids of their segments.
 * @property {Record<string, string>} kept The texts that the reviewer chose to leave as they are.
 *
 * @typedef {object} Proposal
 * @property {string} before
 * @property {string} text The present text, if the desk cannot change it.
 * @property {string[]} forms The new words in `text`.
 * @property {string} doubt Why the reviewer must decide, as a key under `term`. Empty if the change is sure.
 */

/* global deskPage, deskWork, deskEndings, deskMarkup, deskPhrases, deskRevert */
/* exported deskRespell */
const deskRespell = (() => {
  "use strict";

  const { data } = deskPage;
  const work = deskWork;

  /** @type {(segment: Segment, id: string) => boolean} */
  const means = (segment, id) => segment.id === `definition:${id}` || Boolean(segment.means?.includes(id));

  /** The segments in which the build found each term, on either side. @type {Map<string, Segment[]>} */
  const known = new Map(data.terms.map(({ id }) => [id, []]));
  for (const segment of data.segments) {
    const own = /^(?:term|definition):(.*)/.exec(segment.id)?.[1] ?? "";
    const typed = (segment.targetUses ?? []).map(([id]) => id);
    if (segment.kind === "definition") known.get(own)?.unshift(segment);
    for (const id of new Set([...(segment.terms ?? []), ...(segment.means ?? []), ...typed]))
      if (id !== own) known.get(id)?.push(segment);
  }

  /** Those segments, and the others that have the words of the term `id` anywhere. @param {string} id */
  function usesOf(id) {
    const [entry, listed] = [work.term(id), new Set(known.get(id))];
    const hasWords = (/** @type {Segment} */ segment) =>
      entry?.target && deskPhrases.find(`${segment.target}\n${work.targetOf(segment)}`, entry.target).length > 0;
    const others = data.segments.filter((segment) => segment !== entry && !listed.has(segment) && hasWords(segment));
    // Longer terms come first, since other texts follow them.
    return [...listed, ...others].sort((one, other) => Number(other.kind === "term") - Number(one.kind === "term"));
  }

  /**
   * @param {Segment} entry
   * @returns {TermChange}
   */
  function changeOf(entry) {
    const change = work.draftOf(entry).respelt;
    return change?.from === entry.target ? change : { from: entry.target, texts: {}, kept: {} };
  }

  /** @type {(entry: Segment, segment: Segment) => string} */
  function beforeChange(entry, segment) {
    const made = changeOf(entry).texts[segment.id];
    return made ? deskRevert(work.targetOf(segment), ...made) : work.targetOf(segment);
  }

  /**
   * Where `text` has the term in words other than its present ones, in order.
   * @param {Segment} segment
   * @param {string} text
   * @param {DeskTerm} term
   * @param {Segment} entry
   */
  function outdated(segment, text, term, entry) {
    const [prose, now] = [deskMarkup.prose(segment, text), work.targetOf(entry).trim()];
    const isTried = (/** @type {string} */ words) => deskPhrases.find(segment.target, words).length === 0;
    const others = [...(means(segment, term.id) ? term.avoid : []), ...work.draftOf(entry).tried.filter(isTried)];
    const forms = work.isEdited(entry) && means(segment, term.id) ? term.forms : [];
    const all = [now, entry.target, ...others, ...forms]
      .filter((words, at, list) => words && list.indexOf(words) === at)
      .flatMap((words) => deskPhrases.find(prose, words))
      .filter(({ phrase, isWhole }) => isWhole || (phrase === entry.target && phrase !== now))
      .sort((one, other) => one.at - other.at || other.phrase.length - one.phrase.length);
    let end = 0;
    const outer = all.filter(({ at, text }) => at >= end && (end = at + text.length));
    return outer.filter(({ phrase }) => phrase !== now);
  }

  /**
   * Why a use may not be the term `id`, if there is a reason.
   * @param {Segment} segment
   * @param {TypedPhrase} found
   * @param {DeskTerm} term
   */
  function doubtAbout(segment, found, { id, avoid }) {
    const uses = segment.targetUses ?? [];
    const isOtherTerm = (/** @type {TermForm} */ [other, words]) =>
      other !== id && words.includes(found.text) && !work.term(other)?.means?.includes(id);
    const isParted =
      found.gaps.slice(0, -1).some((gap) => gap.trim()) && !uses.some(([, words]) => words === found.text);
    // The build lets an avoided word pass in an idiom.
    const isIdiom =
      avoid.includes(found.phrase) &&
      segment.lesson !== undefined &&
      !segment.faults?.some(([rule]) => rule === "avoided-term");
    if (!means(segment, id)) return segment.sourceUses?.some(([used]) => used === id) ? "verb" : "not_in_source";
    return !found.isWhole || isParted || isIdiom || uses.some(isOtherTerm) ? "other_word" : "";
  }

  /**
   * The endings of links that the build, which does not know the old words, would fit in another way.
   * @param {Segment} segment
   * @param {string} text
   * @param {DeskTerm} term
   * @param {Segment} entry
   */
  function withLinksFitted(segment, text, term, entry) {
    const [now, sound] = [work.targetOf(entry).trim(), term.endsIn];
    const links = deskMarkup.marks(segment, text).filter(({ parts }) => parts.suffix && !parts.wording);
    for (const { at, text: link, parts } of links
      .filter(({ parts }) => deskMarkup.term(parts.term) === term)
      .reverse()) {
      const ending = deskEndings.fit(now, parts.suffix, { sound, old: entry.target });
      if (ending !== deskEndings.fit(now, parts.suffix, { sound }))
        text = text.slice(0, at + link.length - parts.suffix.length) + ending + text.slice(at + link.length);
    }
    return text;
  }

  /**
   * The translation of `segment` with each use of the term `id` in the term's present words.
   * @param {Segment} segment
   * @param {string} id
   * @returns {Proposal | undefined} Nothing if no use is out of date.
   */
  function proposal(segment, id) {
    const [entry, term, current] = [work.term(id), deskMarkup.term(id), work.targetOf(segment)];
    const now = entry && work.targetOf(entry).trim().replace(/\s+/g, " ");
    if (!entry || !term || !now || segment === entry || changeOf(entry).kept[segment.id] === current) return undefined;
    const before = beforeChange(entry, segment);
    const [forms, doubts] = /** @type {string[][]} */ ([[], []]);
    let [text, isLeft] = [before, false];
    for (const found of outdated(segment, before, term, entry).reverse()) {
      const isListedForm = found.phrase !== entry.target && term.forms.includes(found.phrase);
      const words = isListedForm ? undefined : deskPhrases.replaced(found, now, term.endsIn);
      isLeft ||= words === undefined;
      if (words === undefined) continue;
      text = text.slice(0, found.at) + words + text.slice(found.at + found.text.length);
      forms.push(words.replace(/(\*|\]\]).*/, ""));
      doubts.push(doubtAbout(segment, found, term));
    }
    if (work.isEdited(entry)) text = withLinksFitted(segment, text, term, entry);
    if (text === current) return isLeft ? { before, text, forms, doubt: "by_hand" } : undefined;
    // What the reviewer has changed once is the term.
    const isDecided = before !== current;
    return { before, text, forms, doubt: isDecided ? "" : (doubts.find(Boolean) ?? "") };
  }

  /**
   * Takes proposals for the term `id`.
   * @param {string} id
   * @param {[Segment, Proposal][]} proposals
   */
  function take(id, proposals) {
    const entry = /** @type {Segment} */ (work.term(id));
    const change = changeOf(entry);
    /** @type {TermChange["texts"]} */
    const made = Object.fromEntries(proposals.map(([segment, { before, text }]) => [segment.id, [before, text]]));
    const tried = [...new Set([...work.draftOf(entry).tried, work.targetOf(entry).trim()])];
    work.change([[entry, { respelt: { ...change, texts: { ...change.texts, ...made } }, tried }]]);
    work.edit(proposals.map(([segment, { text }]) => [segment, text]));
  }

  /** @type {(id: string, segment: Segment) => void} */
  function keep(id, segment) {
    const entry = /** @type {Segment} */ (work.term(id));
    const change = changeOf(entry);
    work.change([[entry, { respelt: { ...change, kept: { ...change.kept, [segment.id]: work.targetOf(segment) } } }]]);
  }

  /** The segments whose texts have been changed for the term of `entry`. @param {Segment} entry */
  function changedFor(entry) {
    const { texts } = changeOf(entry);
    return data.segments.filter(
      (segment) => texts[segment.id] && beforeChange(entry, segment) !== work.targetOf(segment),
    );
  }

  /** Takes back the words of a term, and what they did to other texts. Later edits of those stay. @param {Segment} entry */
  function undo(entry) {
    /** @type {[Segment, string][]} */
    const texts = changedFor(entry).map((segment) => [segment, beforeChange(entry, segment)]);
    work.edit([...texts, [entry, entry.target]]);
    work.change([[entry, { respelt: undefined, tried: [], avoid: [] }]]);
  }

  const entries = data.segments.filter((segment) => segment.kind === "term");

  /** The ids of the terms that the reviewer has given new words. */
  const changedTerms = () => entries.filter(work.isEdited).map((entry) => entry.id.slice("term:".length));

  return { known, usesOf, proposal, take, keep, undo, changedFor, changedTerms };
})();
