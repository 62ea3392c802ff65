// Asks the browser not to erase the student's progress, and tells the student when only a saved file is safe.
// Safari erases a site's storage after seven days of use with no visit, and others do when the device is full.

/* global wanaProgress */
/* exported wanaKeeping */
const wanaKeeping = (() => {
  "use strict";

  const ASKED = "wana:1:asked";
  const SAVED = `wana:1:saved:${wana.course}`;
  /** Firefox puts the question to the reader, and Chrome may agree only after more visits. */
  const ASK_EVERY_MS = 24 * 3600 * 1000;
  // Old browsers: Safari 15.0 lacks this, as all do over plain HTTP. Then the student is told to save a file.
  const storage = /** @type {{ persist?(): Promise<boolean>, persisted?(): Promise<boolean> } | undefined} */ (navigator.storage);

  /** Differs after any new step, answer or practice. It is empty if there is nothing to lose. */
  function version() {
    const { steps, answers, practices } = wanaProgress.read();
    const times = [...Object.values(answers), ...Object.values(practices)].map(({ time }) => time ?? 0);
    return steps.length + times.length ? `${steps.length} ${times.length} ${times.reduce((a, b) => a + b, 0)}` : "";
  }

  async function show() {
    const now = version();
    if (now && Math.abs(Date.now() - wana.recall(ASKED)) > ASK_EVERY_MS && wana.remember(ASKED, Date.now())) {
      storage?.persist?.().then(show, () => {});
    }
    const isKept = await storage?.persisted?.().catch(() => false);
    for (const notice of wana.all("[data-unsafe]")) notice.hidden = Boolean(isKept) || !now || now === wana.recall(SAVED);
  }

  function noteSaved() {
    wana.remember(SAVED, version());
    show();
  }

  wana.onPage(show);
  document.addEventListener("wana:progress", show);
  return { noteSaved };
})();
