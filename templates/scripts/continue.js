// On an index, a link to the lesson that the reader left last. If they finished it, the link leads to the next one.

/* global wanaProgress, wanaReader */
wana.onPage((signal) => {
  "use strict";

  const offer = wana.one("[data-continue]");
  if (!offer) return;
  const links = /** @type {HTMLAnchorElement[]} */ (wana.all("li[data-steps] > a[href]"));

  const show = () => {
    const latest = wanaReader.latestOf(links.map(({ href }) => href));
    const keys = (latest && links[latest.index].parentElement?.dataset.steps?.split(" ")) || [];
    const done = new Set(wanaProgress.read().steps);
    const isFinished = latest?.step === keys.length - 1 && keys.every((key) => done.has(key));
    const link = latest && links[latest.index + Number(isFinished)];
    offer.hidden = !link;
    if (!link) return;
    offer.setAttribute("href", link.getAttribute("href") ?? "");
    wana.one(".twins", offer)?.replaceChildren(...link.cloneNode(true).childNodes);
  };
  show();
  document.addEventListener("wana:progress", show, { signal });
});
