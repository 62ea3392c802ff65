// Shows the frames of a player: classes and labels in the figure, named lists, and narration. The page holds the frames
// and all wording. `wanaViews.start(root)` starts the players under `root` that have not started.

/**
 * @template {unknown[]} Fields
 * @typedef {[from: number, until: number, ...fields: Fields][]} Timed Rows that hold from one frame until before another.
 */
/**
 * @typedef {object} FramesJson As `view/player/frames.rs` writes it. A text is a place in the template of texts. An
 *   element of the figure is a node, as "3", or an edge, as "3-4".
 * @property {Timed<[element: string, names: string]>} classes
 * @property {Timed<[element: string, text: number]>} labels
 * @property {Timed<[list: number, text: number, order: number, newIn: number, isStruck: number]>} items
 * @property {Timed<[list: number, before: number, after: number]>} omitted
 * @property {Timed<[id: number, texts: number[], button: number | null, node: number | null, feedback: number | null,
 *   groups: (number | null)[]]>} choices
 * @property {([answer: number, byGroup: [number, number][], otherwise: number] | null)[]} markings By frame.
 */

// eslint-disable-next-line no-var -- Each Jupyter output runs this file again, and only `var` may be declared twice.
var wanaViews = (() => {
  const LONGEST_PAUSE_MS = 1600;
  const SHORTEST_PAUSE_MS = 120;
  /** A long run speeds up, to play in about this time. */
  const WHOLE_RUN_MS = 30_000;

  /**
   * The rows that hold in a frame.
   * @template {[number, number, ...unknown[]]} Row
   * @param {Row[]} rows
   * @param {number} frame
   */
  const inFrame = (rows, frame) => rows.filter((row) => row[0] <= frame && frame < row[1]);

  /** @param {ParentNode} root @param {string} selector */
  const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  /** Draws any frame of one player, or of one problem of a practice. */
  class Player {
    /** @param {HTMLElement} element */
    constructor(element) {
      this.element = element;
      /** @type {FramesJson} */
      this.frames = JSON.parse(element.dataset.player ?? "");
      this.texts = /** @type {HTMLTemplateElement} */ (this.find("[data-texts]")).content.children;
      this.narration = all(element, "details li");
      this.last = this.narration.length - 1;
      this.message = this.find(".board-told");
      this.lists = all(element, "[data-list]");
      this.groups = all(element, "[data-node], [data-from]").map((group) => {
        const { node, from, to } = group.dataset;
        const line = this.frames.labels.length > 0 ? all(group, "text").pop() : undefined;
        return { group, key: node ?? `${from}-${to}`, classes: "", line, drawn: line?.textContent ?? "" };
      });
      for (const part of all(element, "[data-live], [data-still]")) part.hidden = "still" in part.dataset;
      element.classList.add("is-live");
    }

    /** @param {string} selector */
    find(selector) {
      return /** @type {HTMLElement} */ (this.element.querySelector(selector));
    }

    /** A copy of a text. @param {number} number */
    text(number) {
      return /** @type {HTMLElement} */ (this.texts[number].cloneNode(true));
    }

    /** A copy of a frame's narration. @param {number} frame */
    narrate(frame) {
      return [...this.narration[frame].cloneNode(true).childNodes];
    }

    /** In the digits of the player's language. @param {number} number */
    digits(number) {
      const zero = (this.element.dataset.zero ?? "0").charCodeAt(0);
      return String(number).replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
    }

    /** Brings the figure and the lists to a frame. @param {number} frame */
    show(frame) {
      this.showFigure(frame);
      this.showLists(frame);
    }

    /** @param {number} frame */
    showFigure(frame) {
      const classes = new Map(inFrame(this.frames.classes, frame).map((row) => [row[2], row[3]]));
      const labels = new Map(inFrame(this.frames.labels, frame).map((row) => [row[2], row[3]]));
      for (const shown of this.groups) {
        const wanted = classes.get(shown.key) ?? "";
        if (wanted !== shown.classes) {
          if (shown.classes) shown.group.classList.remove(...shown.classes.split(" "));
          if (wanted) shown.group.classList.add(...wanted.split(" "));
          shown.classes = wanted;
        }
        const label = labels.get(shown.key);
        if (shown.line) shown.line.textContent = label === undefined ? shown.drawn : this.texts[label].textContent;
      }
    }

    /** @param {number} frame */
    showLists(frame) {
      const items = inFrame(this.frames.items, frame).sort((one, other) => one[4] - other[4]);
      for (const list of this.lists) list.replaceChildren();
      for (const [, , list, text, , newIn, isStruck] of items) {
        const item = document.createElement(isStruck ? "del" : "span");
        item.append(this.text(text));
        item.classList.toggle("is-new", newIn === frame);
        this.lists[list].append(item);
      }
      /** @param {number} count */
      const more = (count) => Object.assign(document.createElement("bdi"), { textContent: `+${this.digits(count)}` });
      for (const [, , list, before, after] of inFrame(this.frames.omitted, frame)) {
        if (before) this.lists[list].prepend(more(before));
        if (after) this.lists[list].append(more(after));
      }
    }
  }

  /** @type {Map<string, {state: unknown, copies: Map<HTMLElement, (state: any) => void>}>} */
  const groups = new Map();

  /**
   * Joins a widget to its copies in the page's other languages, and draws it.
   * @template State
   * @param {HTMLElement} element
   * @param {State} initial
   * @param {(state: State) => void} draw
   * @returns {(state: State) => void} Sets the state of every copy.
   */
  function share(element, initial, draw) {
    /** @param {HTMLElement} view */
    const runs = (view) => `${"practice" in view.dataset}${all(view, "[data-player]").map((it) => it.dataset.player)}`;
    /** @param {HTMLElement} view */
    const language = (view) => view.closest("[lang]")?.getAttribute("lang");
    const own = runs(element);
    const alike = all(document, ".view").filter((view) => language(view) === language(element) && runs(view) === own);
    const name = `${alike.indexOf(element)} ${own}`;
    const group = groups.get(name) ?? { state: initial, copies: new Map() };
    groups.set(name, group);
    for (const copy of group.copies.keys()) if (!copy.isConnected) group.copies.delete(copy);
    if (group.copies.size === 0) group.state = initial;
    group.copies.set(element, draw);
    draw(/** @type {State} */ (group.state));
    return (state) => {
      group.state = state;
      // Only the copy in use speaks to a screen reader.
      for (const [copy, drawCopy] of group.copies) {
        for (const message of all(copy, ".board-told")) message.ariaLive = copy === element ? "polite" : "off";
        drawCopy(state);
      }
    };
  }

  /** @param {HTMLElement} view */
  function startPlayer(view) {
    const player = new Player(all(view, "[data-player]")[0]);
    const [back, forward, play] = ["back", "forward", "play"].map((action) => player.find(`[data-action=${action}]`));
    const slider = /** @type {HTMLInputElement} */ (player.find("input"));
    const words = { play: play.textContent, pause: player.find("[data-pause]").dataset.pause ?? "" };
    const pause = Math.max(SHORTEST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, WHOLE_RUN_MS / player.last));
    let now = { frame: 0, isPlaying: false };
    let timer = 0;

    const set = share(view, now, (state) => {
      now = state;
      clearTimeout(timer);
      player.show(now.frame);
      player.message.replaceChildren(...player.narrate(now.frame));
      slider.value = String(now.frame);
      slider.ariaValueText = player.narration[now.frame].firstChild?.textContent ?? null;
      back.ariaDisabled = String(now.frame === 0);
      forward.ariaDisabled = String(now.frame === player.last);
      play.textContent = now.isPlaying ? words.pause : words.play;
    });
    /** @param {number} wanted */
    const go = (wanted, plays = false) => {
      const frame = Math.max(0, Math.min(player.last, wanted));
      set({ frame, isPlaying: plays && frame < player.last && view.isConnected });
      if (now.isPlaying) timer = setTimeout(() => go(frame + 1, true), pause);
    };
    back.addEventListener("click", () => go(now.frame - 1));
    forward.addEventListener("click", () => go(now.frame + 1));
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    play.addEventListener("click", () => {
      if (now.isPlaying) go(now.frame);
      else go(now.frame === player.last ? 0 : now.frame + 1, true);
    });
  }

  /** How each kind of widget starts. `practice.js` adds its own. @type {Record<string, (view: HTMLElement) => void>} */
  const kinds = { player: startPlayer };

  /** @param {ParentNode} root */
  function start(root = document) {
    for (const player of all(root, "[data-player]:first-child:not(.is-live)")) {
      const view = /** @type {HTMLElement} */ (player.parentElement);
      kinds["practice" in view.dataset ? "practice" : "player"]?.(view);
    }
  }

  return { Player, all, inFrame, share, kinds, start };
})();

wanaViews.start();
