// Shows one sheet of a one-file export at a time, as if it were the page. The fragment names the sheet.

/* global wanaReader */
(() => {
  "use strict";

  const sheets = wana.all("[data-sheet]");
  /** @type {HTMLElement | undefined} */
  let shown;

  function wantedSheet() {
    try {
      const id = `${decodeURIComponent(location.hash.slice(1))}/`;
      return sheets.find((sheet) => id.startsWith(`${sheet.id}/`)) ?? sheets[0];
    } catch {
      return sheets[0];
    }
  }

  /**
   * Gives each use of a large file the data that only its first use holds.
   * @param {ParentNode} inside
   * @param {Map<string | undefined, string>} urls
   */
  function shareFiles(inside, urls) {
    for (const user of wana.all("[data-file], template", inside)) {
      const name = user.matches("a") ? "href" : "src";
      const url = user.getAttribute(name);
      if (user instanceof HTMLTemplateElement) shareFiles(user.content, urls);
      else if (url) urls.set(user.dataset.file, url);
      else user.setAttribute(name, urls.get(user.dataset.file) ?? "");
    }
  }

  /** The page is a copy, so that the scripts find the sheet untouched each time. @param {HTMLElement} sheet */
  function show(sheet) {
    shown = sheet;
    const [metas, ...content] = sheet.cloneNode(true).childNodes;
    for (const old of wana.all("meta[name^=wana-]")) old.remove();
    document.head.append(/** @type {HTMLTemplateElement} */ (metas).content);
    document.body.replaceChildren(...content);
    document.body.className = sheet.className;
    for (const [name, value] of Object.entries(sheet.dataset)) if (name !== "sheet") document.body.dataset[name] = value;
    shareFiles(document.body, new Map());
  }

  function turn() {
    const sheet = wantedSheet();
    if (sheet === shown) return false;
    show(sheet);
    wana.start();
    Reflect.get(window, "wanaViews")?.start();
    wana.one("main")?.focus({ preventScroll: true });
    return true;
  }

  wanaReader.useViewer({ turn, top: () => `#${shown?.id.split("/").map(encodeURIComponent).join("/")}` });
  show(wantedSheet());
})();
