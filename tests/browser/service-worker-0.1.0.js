// Keeps a copy of the whole site on the device. The build puts `wanaHashes`, the hash of each file, above this script.
// The network is asked first, so that a reader who has one sees the latest build.

(() => {
  "use strict";

  /** How long the network may take before the copy is shown, and how long it is then left alone. */
  const PATIENCE_MS = 2500;
  const REST_MS = 20_000;
  const DOWNLOADS_AT_ONCE = 4;

  /** The types of a worker's scope cannot be loaded beside those of pages. @type {any} */
  const worker = self;
  const top = new URL(".", location.href);
  /** Each course on a host has a cache of its own. */
  const CACHE = `wana:1:${top.pathname}`;
  /** For each address, the URL under which this build's version of it is kept. */
  const urls = new Map(
    Object.entries(Reflect.get(self, "wanaHashes")).map(([address, hash]) => {
      const path = address.replace(/[%#?\\]/g, encodeURIComponent);
      return [address, new URL(`./${path}?v=${hash}`, top).href];
    }),
  );
  let restingUntil = 0;
  /** @type {Promise<unknown> | undefined} */
  let mending;

  /** Fetches what the cache lacks. It fails if the network does, and keeps what it got for the next try. */
  async function download() {
    const cache = await caches.open(CACHE);
    const kept = new Set((await cache.keys()).map((request) => request.url));
    const wanted = [...urls.values()].filter((url) => !kept.has(url));
    const work = async () => {
      for (let url; (url = wanted.pop()); ) {
        const response = await fetch(url, { cache: "no-cache" });
        if (response.status >= 500) throw new Error(`${url} gave ${response.status}`);
        // A browser refuses to show a page from a response that was redirected, and a copy is not one.
        if (response.ok) await cache.put(url, new Response(response.body, { headers: response.headers }));
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
  }

  async function dropOldFiles() {
    const cache = await caches.open(CACHE);
    const current = new Set(urls.values());
    const old = (await cache.keys()).filter((request) => !current.has(request.url));
    await Promise.all(old.map((request) => cache.delete(request)));
  }

  /**
   * Where the copy of `url` is kept, if it is a file of this site. Hosts drop `index.html`, and some `.html` too.
   * @param {URL} url
   */
  function keptUrl(url) {
    if (!url.href.startsWith(top.href)) return undefined;
    try {
      const address = decodeURIComponent(url.pathname.slice(top.pathname.length));
      return urls.get(address) ?? urls.get(`${address}.html`) ?? urls.get(address.replace(/(^|\/)$/, "$1index.html"));
    } catch {
      return undefined;
    }
  }

  /**
   * @param {Request} request
   * @param {string} url Where its copy is kept.
   */
  async function answer(request, url) {
    const copy = await caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
    if (copy && Date.now() < restingUntil) return copy;
    const fresh = fetch(request, { cache: "no-cache" });
    if (!copy) return fresh;
    /** @type {Response | "late" | "failed"} */
    const response = await Promise.race([
      fresh.catch(() => "failed"),
      new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "late")),
    ]);
    if (response === "late") restingUntil = Date.now() + REST_MS;
    return response instanceof Response && response.status < 500 ? response : copy;
  }

  worker.addEventListener("install", (/** @type {any} */ event) => {
    event.waitUntil(download().then(() => worker.skipWaiting()));
  });
  worker.addEventListener("activate", (/** @type {any} */ event) => {
    event.waitUntil(dropOldFiles().then(() => worker.clients.claim()));
  });
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const url = event.request.method === "GET" && keptUrl(new URL(event.request.url));
    if (!url) return;
    event.respondWith(answer(event.request, url));
    // A file may have been missing while the site was being uploaded.
    event.waitUntil((mending ??= download().catch(() => {})));
  });
})();
