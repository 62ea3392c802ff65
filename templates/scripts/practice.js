// The practice: in each frame that has a question the student picks a choice, and the frame says whether it is right
// and why not. Needs player.js.
/* global wanaViews */

/**
 * @typedef {object} PracticeChoice
 * @property {number} id
 * @property {number[]} texts Its name, its hint and its detail.
 * @property {number | null} button The place of its button, if it has one.
 * @property {number | null} node
 * @property {number} feedback The number of its feedback in this frame, or -1 if it is the right choice.
 */
/**
 * @typedef {object} PracticePick
 * @property {string} sentence The name of the sentence that it earned.
 * @property {number} frame The frame in which it was made.
 * @property {PracticeChoice} [choice]
 * @property {number | null} node
 */
/**
 * @typedef {object} PracticeState
 * @property {number} problem
 * @property {number} frame
 * @property {number} mistakes
 * @property {number} shown Answers that the student asked to be shown.
 * @property {PracticePick} [pick] The last one.
 */

/** @param {HTMLElement} view */
wanaViews.kinds.practice = (view) => {
  const { Player, all, inFrame, share } = wanaViews;
  const RIGHT = -1;
  const players = all(view, "[data-player]").map((element) => new Player(element));
  /** @param {number} problem @returns {PracticeState} */
  const fresh = (problem) => ({ problem, frame: 0, mistakes: 0, shown: 0 });
  let now = fresh(0);
  let player = players[0];

  const isOver = () => !player.frames.markings[now.frame];

  /** The choices of this frame. @returns {PracticeChoice[]} */
  function choices() {
    const marking = player.frames.markings[now.frame];
    if (!marking) return [];
    const [answer, byGroup, otherwise] = marking;
    return inFrame(player.frames.choices, now.frame).map(([, , id, texts, button, node, own, groups]) => {
      const feedback = id === answer ? RIGHT : own ?? byGroup.find(([group]) => groups.includes(group))?.[1] ?? otherwise;
      return { id, texts, button, node, feedback };
    });
  }

  /** @param {string} name */
  function template(name) {
    const { content } = /** @type {HTMLTemplateElement} */ (player.find("[data-feedback]"));
    return all(content, `[data-name="${name}"]`)[0];
  }

  /** "right", "neutral" or "wrong". @param {string} name A sentence. */
  const verdictOf = (name) => template(name).dataset.verdict;

  /** A copy of a sentence, with its slots filled. @param {string} name @param {PracticeChoice} [choice] */
  function sentence(name, choice) {
    const copy = /** @type {HTMLElement} */ (template(name).cloneNode(true));
    for (const slot of all(copy, "[data-slot]")) {
      const score = { mistakes: player.digits(now.mistakes), shown: player.digits(now.shown) };
      /** @type {Record<string, Node | string>} */
      const values = { ...score, ...(choice && { name: player.text(choice.texts[0]), detail: player.text(choice.texts[2]) }) };
      slot.append(values[slot.dataset.slot ?? ""] ?? "");
    }
    copy.append(" ");
    return copy;
  }

  /** What the last pick earned, then the narration of the frames since, then the score if the run is over. */
  function message() {
    const { pick } = now;
    /** @type {(Node | string)[]} */
    const nodes = pick ? [sentence(pick.sentence, pick.choice)] : [];
    for (let frame = pick ? pick.frame + 1 : 0; frame <= now.frame; frame++) nodes.push(...player.narrate(frame), " ");
    return isOver() ? [...nodes, sentence("done")] : nodes;
  }

  /** @param {PracticeChoice} choice */
  function button({ id, texts }) {
    const element = Object.assign(document.createElement("button"), { type: "button" });
    const hint = document.createElement("small");
    hint.append(player.text(texts[1]));
    element.dataset.choice = String(id);
    element.append(player.text(texts[0]), " ", hint);
    return element;
  }

  function showChoices() {
    const bar = player.find(".board-choices");
    bar.hidden = player.find("[data-question]").hidden = isOver();
    // After a wrong pick the buttons stay, so that the one with the focus keeps it.
    if (bar.dataset.frame !== String(now.frame)) {
      bar.dataset.frame = String(now.frame);
      const buttoned = choices().filter((choice) => choice.button !== null);
      bar.replaceChildren(...buttoned.sort((one, other) => Number(one.button) - Number(other.button)).map(button));
    }
    const wrong = now.pick?.frame === now.frame ? now.pick : undefined;
    for (const { dataset, classList } of all(player.element, "[data-choice], [data-node]")) {
      const isPicked = dataset.choice ? Number(dataset.choice) === wrong?.choice?.id : Number(dataset.node) === wrong?.node;
      classList.toggle("is-wrong", isPicked);
    }
  }

  const set = share(view, now, (state) => {
    now = state;
    player = players[now.problem];
    for (const other of players) other.element.hidden = other !== player;
    player.show(now.frame);
    showChoices();
    player.message.replaceChildren(...message());
    if (now.pick) player.message.dataset.verdict = verdictOf(now.pick.sentence);
    else delete player.message.dataset.verdict;
    player.find("[data-action=reveal]").ariaDisabled = String(isOver());
    player.find("details").hidden = !isOver();
  });

  /** Goes on to the next question, or to the end. @param {PracticePick} pick */
  function advance(pick) {
    let frame = now.frame + 1;
    while (frame < player.last && !player.frames.markings[frame]) frame++;
    set({ ...now, frame, shown: now.shown + Number(pick.sentence === "revealed"), pick });
  }

  /** @param {PracticeChoice | undefined} choice @param {number | null} node */
  function choose(choice, node = choice?.node ?? null) {
    const earned = choice?.feedback === RIGHT ? "right" : String(choice?.feedback ?? "no-choice");
    const pick = { sentence: earned, frame: now.frame, choice, node };
    if (verdictOf(earned) !== "wrong") return advance(pick);
    set({ ...now, mistakes: now.mistakes + 1, pick });
    player.message.scrollIntoView({ block: "nearest" });
  }

  function reveal() {
    const choice = choices().find(({ feedback }) => feedback === RIGHT);
    advance({ sentence: "revealed", frame: now.frame, choice, node: null });
  }

  /** The choice that a touch on a node means: the one most to the student's credit. @param {number} node */
  const choiceAt = (node) =>
    choices().filter((choice) => choice.node === node).sort((one, other) => one.feedback - other.feedback || one.id - other.id)[0];

  view.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target).closest("[data-action], [data-choice], [data-node]");
    if (!target) return;
    const { action, choice, node } = /** @type {HTMLElement} */ (target).dataset;
    if (action === "restart") set(fresh(now.problem));
    else if (action === "another") set(fresh((now.problem + 1) % players.length));
    else if (isOver()) return;
    else if (action === "reveal") reveal();
    else if (choice) choose(choices().find(({ id }) => id === Number(choice)));
    else choose(choiceAt(Number(node)), Number(node));
    // The button that had the focus may be gone, and a keyboard must not lose its place.
    if (action === "another" || (choice && !target.isConnected)) {
      (player.find("[data-choice]") ?? player.message).focus({ preventScroll: Boolean(choice) });
    }
  });
};

wanaViews.start();
