// One segment: its source beside its translation, what is known about it, and the reviewer's tools.

/**
 * @typedef {object} CardHost
 * @property {string} term The id of the term whose uses are shown, or nothing.
 * @property {(segment: Segment) => void} changed
 * @property {(filters: Record<string, string>, segment?: Segment) => void} show
 */

/* global deskPage, deskWork, deskMarkup, deskFaults, deskEditor, deskPhrases, deskRespell */
/* exported deskCard */
const deskCard = (() => {
  "use strict";

  const { say, make, fill, button, inLanguage, spoken } = deskPage;
  const work = deskWork;

  /**
   * @param {Segment} segment
   * @param {CardHost} host
   */
  function card(segment, host) {
    const title = make("h2", {}, ...place(segment, host));
    const [badge, shown, notes] = [
      make("span"),
      make("div", { className: "text", ...inLanguage() }),
      make("div", { className: "notes" }),
    ];
    const source = make("div", { className: "text source", ...inLanguage(segment.from) });
    fill(
      source,
      segment.sourceHtml
        ? [deskMarkup.fromPage(segment.sourceHtml)]
        : segment.lesson === undefined
          ? deskMarkup.draw(segment, segment.source, segment.from)
          : [segment.source],
    );
    if (host.term) deskMarkup.highlight(source, host.term, formsOf(segment.sourceUses, host.term));

    const changed = () => host.changed(segment);
    const editor = deskEditor.translation(segment, (text) => {
      work.edit([[segment, text]]);
      changed();
    });
    const remark = deskEditor.field(say("comment_label"), { dir: "auto" }, (comment) => {
      work.change([[segment, { comment }]]);
      changed();
    });
    editor.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      toggle(editor);
      edit.focus();
    };
    const toggle = (/** @type {typeof editor} */ { element, input }) => {
      element.hidden = !element.hidden;
      update();
      if (!element.hidden) input.focus();
    };
    const edit = button("", () => toggle(editor));
    const comment = button(say("comment"), () => toggle(remark));
    const approve = button(
      "",
      () => {
        toggleApproval(segment);
        editor.element.hidden = true;
        changed();
      },
      "button approve",
    );
    const reopen = button(
      say("reopen"),
      () => {
        work.change([[segment, { verdict: "reopen" }]]);
        changed();
        approve.focus();
      },
      "button quiet",
    );
    const undo = button(
      say("undo"),
      () => {
        if (segment.kind === "term") deskRespell.undo(segment);
        else work.edit([[segment, segment.target]]);
        changed();
        edit.focus();
      },
      "button quiet",
    );
    shown.onclick = () => editor.element.hidden && getSelection()?.isCollapsed && toggle(editor);

    const element = make("article", { className: "card" }, make("header", {}, title, badge));
    element.dataset.id = segment.id;
    element.append(
      make(
        "div",
        { className: `sides ${segment.kind}` },
        source,
        make("div", { className: "target" }, shown, editor.element),
      ),
    );
    element.append(notes, remark.element, make("div", { className: "actions" }, approve, edit, comment, reopen, undo));

    function update() {
      const [state, draft] = [work.stateOf(segment), work.draftOf(segment)];
      element.dataset.state = state;
      Object.assign(badge, { className: `badge ${state}`, textContent: stateInWords(segment) });
      drawTarget(shown, segment, host.term);
      fill(notes, [...remarks(segment, remark.element.hidden), ...termNotes(segment, host)]);
      editor.show(draft.target);
      remark.show(draft.comment);
      Object.assign(edit, {
        textContent: say(editor.element.hidden ? (draft.target ? "edit" : "translate") : "done"),
        ariaExpanded: String(!editor.element.hidden),
      });
      comment.ariaExpanded = String(!remark.element.hidden);
      const { isMine, others } = work.approvalsOf(segment);
      reopen.hidden = others.length === 0;
      Object.assign(approve, {
        textContent: say(isMine ? "state.approved" : "approve"),
        className: isMine ? "button approve given" : "button approve",
        disabled: !canApprove(segment),
      });
      undo.hidden = !work.isEdited(segment);
    }
    update();
    return { segment, element, update };
  }

  /** @param {Segment} segment */
  const canApprove = (segment) =>
    work.stateOf(segment) !== "untranslated" && !deskFaults.of(segment).some(({ fatal }) => fatal);

  /** @param {Segment} segment */
  function toggleApproval(segment) {
    work.change([[segment, { verdict: work.approvalsOf(segment).isMine ? "withdraw" : "approve" }]]);
  }

  /**
   * Where a segment stands. In a lesson, that leads to its neighbours.
   * @param {Segment} segment
   * @param {CardHost} host
   * @returns {Child[]}
   */
  function place(segment, host) {
    const { lesson, section, kind, id, terms } = segment;
    const what = make("span", { className: "kind" }, say(`kind.${kind}`));
    if (lesson !== undefined) {
      const name = button(spoken().lessons[lesson], () => host.show({ part: String(lesson) }, segment), "link");
      return [name, section && make("bdi", {}, section), kind !== "paragraph" && what];
    }
    const uses =
      kind === "term" &&
      host.term !== terms?.[0] &&
      button(say("every_use"), () => host.show({ term: terms?.[0] ?? "" }), "link");
    return [what, kind !== "term" && kind !== "title" && make("bdi", {}, id.slice(id.indexOf(":") + 1)), uses];
  }

  /** @param {Segment} segment */
  function stateInWords(segment) {
    const state = work.stateOf(segment);
    if (state !== "approved") return say(`state.${state}`);
    const { isMine, others } = work.approvalsOf(segment);
    const approvals = others.map(([name, date]) => say("approved_by", { name, date }));
    return [...approvals, ...(isMine ? [say("approved_by_you")] : [])].join(" · ");
  }

  /**
   * @param {TermForm[] | undefined} uses
   * @param {string} term
   */
  const formsOf = (uses, term) => (uses ?? []).filter(([id]) => id === term).map(([, words]) => words);

  /**
   * @param {HTMLElement} element
   * @param {Segment} segment
   * @param {string} term
   */
  function drawTarget(element, segment, term) {
    const target = work.targetOf(segment);
    const isAsExported =
      segment.lesson !== undefined && !work.isEdited(segment) && work.changedTerms(segment).length === 0;
    if (!target.trim())
      fill(element, [make("span", { className: "aside", lang: spoken().lang }, say("no_translation"))]);
    else if (isAsExported) fill(element, [segment.targetHtml ? deskMarkup.fromPage(segment.targetHtml) : target]);
    else fill(element, deskMarkup.draw(segment, target));
    const entry = work.term(term);
    if (!entry || segment === entry) return;
    const typed = [entry.target, work.targetOf(entry).trim()]
      .flatMap((words) => (words ? deskPhrases.find(element.textContent ?? "", words) : []))
      .map(({ text }) => text);
    deskMarkup.highlight(element, term, [...formsOf(segment.targetUses, term), ...typed]);
  }

  /**
   * @param {string} className
   * @param {Child[]} children
   */
  const note = (className, ...children) => make("div", { className: `note ${className}` }, ...children);

  /**
   * Faults, what has changed, and comments.
   * @param {Segment} segment
   * @param {boolean} withOwnComment
   */
  function remarks(segment, withOwnComment) {
    const { comment, target } = work.draftOf(segment);
    const isEdited = work.isEdited(segment);
    const known = (/** @type {string} */ rule) => spoken().words[`rule.${rule}`];
    const fault = (/** @type {string[]} */ [rule, message]) =>
      note("fault", known(rule) && make("b", {}, known(rule)), make("bdi", { lang: "en", dir: "ltr" }, message));
    const changes = work.changesOf(segment);
    return [
      ...deskFaults
        .of(segment)
        .map(({ key, mark, fatal }) => note(fatal ? "fault fatal" : "fault", say(`fault.${key}`, { mark }))),
      ...(isEdited ? [] : (segment.faults ?? []).map(fault)),
      ...changes.map((change) =>
        note(
          "",
          make("b", {}, say(`change.${change.of}`)),
          difference(segment, change.old, change.new, change.of === "source" ? segment.from : undefined),
        ),
      ),
      isEdited &&
        segment.target &&
        note("", make("b", {}, say("your_change")), difference(segment, segment.target, target)),
      ...(segment.comments ?? []).map(([by, text]) => note("said", make("b", {}, by), make("bdi", {}, text))),
      withOwnComment && comment.trim() && note("said", make("b", {}, say("your_comment")), make("bdi", {}, comment)),
    ];
  }

  /**
   * The words that differ, with a few on either side.
   * @param {Segment} segment
   * @param {string} old
   * @param {string} now
   * @param {string} [lang]
   */
  function difference(segment, old, now, lang) {
    const AROUND = 3;
    const [before, after] = [old, now].map((text) => text.match(/\{\{.*?\}\}\S*|\S+/g) ?? /** @type {string[]} */ ([]));
    let [head, tail] = [0, 0];
    const shortest = Math.min(before.length, after.length);
    while (head < shortest && before[head] === after[head]) head++;
    while (head + tail < shortest && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
    const middle = (/** @type {string[]} */ words) => words.slice(head, words.length - tail).join(" ");
    const lead = (head > AROUND ? "… " : "") + after.slice(Math.max(0, head - AROUND), head).join(" ");
    const rest =
      after
        .slice(after.length - tail)
        .slice(0, AROUND)
        .join(" ") + (tail > AROUND ? " …" : "");
    const drawn = (/** @type {string} */ words) => (lang ? [words] : deskMarkup.draw(segment, words));
    const marked = (/** @type {"del" | "ins"} */ tag, /** @type {string} */ words) =>
      words && make(tag, {}, ...drawn(words));
    return make(
      "bdi",
      inLanguage(lang),
      ...drawn(lead),
      " ",
      marked("del", middle(before)),
      " ",
      marked("ins", middle(after)),
      " ",
      ...drawn(rest),
    );
  }

  /**
   * For each term that is typed here in words that it no longer has, how the text would read with the present ones.
   * @param {Segment} segment
   * @param {CardHost} host
   */
  function termNotes(segment, host) {
    return [...new Set([host.term, ...deskRespell.changedTerms()].filter(Boolean))].map((term) => {
      const proposal = deskRespell.proposal(segment, term);
      if (!proposal) return undefined;
      const { text, forms, doubt } = proposal;
      const action = (/** @type {string} */ key, /** @type {() => void} */ act) =>
        button(say(`term.${key}`), () => {
          act();
          host.changed(segment);
        });
      const keep = action("keep", () => deskRespell.keep(term, segment));
      if (doubt === "by_hand") return note("proposal fault", make("div", {}, say("term.by_hand")), keep);
      const preview = make("div", { className: "text", ...inLanguage() }, ...deskMarkup.draw(segment, text));
      deskMarkup.highlight(preview, term, forms);
      const take = action("take", () => deskRespell.take(term, [[segment, proposal]]));
      const why = doubt && make("p", {}, say(`term.${doubt}`, { term: work.term(term)?.source ?? term }));
      const actions = make("span", { className: "actions" }, take, keep);
      return note(
        doubt ? "proposal doubtful" : "proposal",
        why,
        make("b", {}, say("term.would_read")),
        preview,
        actions,
      );
    });
  }

  return { card, canApprove };
})();
