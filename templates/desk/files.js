// The file that carries a reviewer's events to the author or to another device, and the work kept by wana 0.1.

/**
 * @typedef {object} OldDraft How a desk of wana 0.1 left a segment.
 * @property {string} id
 * @property {string} check
 * @property {string} source
 * @property {string} target
 * @property {"approve" | "reopen" | null} verdict
 * @property {string} comment
 * @property {string[]} avoid
 * @property {string[]} sent The targets of the files that were saved before.
 * @property {string[]} [tried]
 * @property {boolean} [isSaved]
 */

/* global deskPage, deskStore, deskLocate, deskLog, deskWork */
/* exported deskFiles */
const deskFiles = (() => {
  "use strict";

  const { data } = deskPage;
  const [log, work] = [deskLog, deskWork];
  const FILE_VERSION = 2;
  const KINDS = ["edit", "approve", "withdraw", "comment", "avoid"];

  /** A name as the import writes it. @param {string} name */
  const plainName = (name) => name.trim().replace(/\s+/g, " ").normalize();

  /** What a file holds of an event. @param {DeskEvent} event */
  function inFile({ event, kind, at, id, check, source, target, was, terms, all, text, origin }) {
    return { event, kind, at, id, check, source, target, was, terms, all, text, origin };
  }

  /** The file for the author, which holds all the present reviewer's work so far. */
  function save() {
    const events = log.eventsOf().filter(({ kind }) => KINDS.includes(kind));
    const unsaved = events.filter(({ isSaved }) => !isSaved);
    log.write(unsaved.map((event) => Object.assign(event, { isSaved: true })));
    log.fresh.clear();
    work.refresh();
    const { reviewer } = log.course;
    const file = { wana_review: FILE_VERSION, course: data.course, lang: data.lang, reviewer, events: events.map(inFile) };
    const time = new Date().toLocaleString("sv").replace(/\D/g, "-");
    const name = `review-${data.lang}-${reviewer.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 40)}-${time}.json`;
    return { name, text: JSON.stringify(file, null, 1) };
  }

  /** @param {OldDraft} draft */
  const segmentOf = (draft) => deskLocate.segmentOf(draft, [draft.target, ...draft.sent]);

  /** Old work does not name its course. Buttons and labels are the same in all. @param {OldDraft[]} drafts */
  function shareOfThisCourse(drafts) {
    const telling = drafts.filter(({ id }) => !id.startsWith("wording:") && id !== "title");
    return telling.length ? telling.filter(segmentOf).length / telling.length : undefined;
  }

  /**
   * The events that lead to `drafts`.
   * @param {OldDraft[]} drafts
   * @param {Partial<DeskEvent>} common
   */
  function eventsFrom(drafts, common) {
    const terms = new Map(Object.entries(data.firstTerms));
    for (const { id, target } of drafts) if (id.startsWith("term:")) terms.set(id.slice("term:".length), target);
    return drafts.flatMap((draft) => {
      const { id, check, target, verdict, comment, avoid, sent, tried, isSaved = true } = draft;
      const segment = segmentOf(draft);
      const make = (/** @type {DeskEvent["kind"]} */ kind, /** @type {Partial<DeskEvent>} */ parts) => {
        const origin = JSON.stringify([kind, id, check, parts.text ?? target]);
        return [log.make(kind, draft, { isSaved, origin, ...common, ...parts })];
      };
      // An old draft does not say how its terms read, so the oldest words that the course knows of count.
      const before = (/** @type {string} */ now) =>
        segment?.changes?.find((change) => change.of === "term" && change.new === now)?.old ?? now;
      const seen = Object.keys(segment ? work.wordingsOf(segment, target) : {}).map((term) => {
        const [source, exported] = data.wordings[segment?.from ?? ""][term].map(before);
        return [term, [source, terms.get(term) ?? exported]];
      });
      const hasArrived = segment?.approvals?.some(([by]) => by === common.by) && segment.target === target;
      return [
        ...(target !== segment?.target ? make("edit", { was: sent }) : []),
        ...(verdict === "approve" && !hasArrived ? make("approve", { terms: Object.fromEntries(seen) }) : []),
        ...(verdict === "reopen" ? make("withdraw", { all: true }) : []),
        ...(comment.trim() ? make("comment", { text: comment }) : []),
        ...avoid.flatMap((text) => make("avoid", { text })),
        ...(tried?.length ? make("note", { parts: { tried } }) : []),
      ];
    });
  }

  /** Opens the work that this browser holds for the course, with that of any desk of wana 0.1. */
  async function start() {
    const isKnown = await log.start();
    for (const { course, drafts, settings } of await deskStore.readOld()) {
      if (![data.course.id, data.course.title].includes(course) && (shareOfThisCourse(drafts) ?? 0) <= 0.5) continue;
      const { reviewer = "", ...view } = settings;
      if (!isKnown) log.remember({ reviewer: plainName(reviewer), view });
      const taken = new Set(log.course.origins);
      const events = eventsFrom(drafts, { by: plainName(reviewer) }).filter(({ origin = "" }) => !taken.has(origin));
      log.write(events);
      log.remember({ origins: [...taken, ...events.map(({ origin = "" }) => origin)] });
    }
    work.refresh();
  }

  /**
   * @param {string} text
   * @param {number} modified Stands for the time of work that has none.
   * @returns {{by: string, events: DeskEvent[]} | "not_opened" | "other_course"}
   */
  function read(text, modified) {
    try {
      const file = JSON.parse(text);
      if (![1, FILE_VERSION].includes(file.wana_review) || file.lang !== data.lang) return "not_opened";
      const common = { by: plainName(file.reviewer), course: log.course.key, isSaved: true };
      const isOurs = file.answers ? shareOfThisCourse(file.answers) !== 0 : deskLocate.isThisCourse(file.course);
      if (!isOurs) return "other_course";
      /** @type {DeskEvent[]} */
      const events = file.answers
        ? eventsFrom(file.answers, common).map((event, at) => ({ ...event, at: new Date(modified + at).toISOString() }))
        : file.events.map((/** @type {DeskEvent} */ event) => ({ ...inFile(event), ...common }));
      const isWhole = (/** @type {DeskEvent} */ { event, kind, at, id, check, source, target, was = [], text = "", terms = {} }) =>
        KINDS.includes(kind) &&
        new Date(at).toISOString() === at &&
        [event, id, check, source, target, text, ...was.flat(), ...Object.values(terms).flat()].every((part) => typeof part === "string");
      return events.every(isWhole) ? { by: common.by, events } : "not_opened";
    } catch {
      return "not_opened";
    }
  }

  /**
   * Joins the events of a saved file to those of its reviewer here, and goes on as that reviewer.
   * @param {File} file
   * @returns {Promise<string | {taken: Segment[], kept: Segment[]}>} Why it is refused, or else the texts that it has
   * changed and those for which the work here is newer.
   */
  async function open(file) {
    const found = read(await file.text(), file.lastModified);
    if (typeof found === "string") return found;
    log.become(found.by, log.course.reviewer ? [] : log.claimable(found.by));
    work.refresh();
    const known = new Set(log.eventsOf().flatMap(({ event, origin }) => [event, origin ?? event]));
    const added = new Set(found.events.filter(({ event, origin }) => !known.has(origin ?? event)));
    const shown = (/** @type {Segment} */ segment) => JSON.stringify({ ...work.draftOf(segment), isSaved: true }) + work.stateOf(segment);
    const before = new Map(data.segments.map((segment) => [segment, shown(segment)]));
    log.write([...added]);
    work.refresh();
    const touched = data.segments.filter((segment) => work.histories.get(segment)?.some((event) => added.has(event)));
    const isTaken = (/** @type {Segment} */ segment) => before.get(segment) !== shown(segment);
    const isOvertaken = (/** @type {Segment} */ segment) => !added.has(/** @type {DeskEvent} */ (work.histories.get(segment)?.slice(-1)[0]));
    return { taken: touched.filter(isTaken), kept: touched.filter((segment) => !isTaken(segment) && isOvertaken(segment)) };
  }

  return { plainName, start, save, open };
})();
