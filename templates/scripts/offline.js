// Starts the service worker of a hosted site, and says how far its copy has come.
// A local file, a one-file export and `wana serve` have no use for it.

addEventListener("load", async () => {
  const isHosted = location.protocol.startsWith("http") && !wana.one("script[data-live], html[data-single]");
  const workers = isHosted ? navigator.serviceWorker : undefined;
  // Where the browser refuses, the site still works with a network.
  const registration = await workers?.register(`${document.body.dataset.root}service-worker.js`).catch(() => {});
  if (!workers || !registration) return;

  workers.onmessage = ({ source, data }) => {
    // A site at the top of the host has a worker too, which may have served this page.
    if (source !== registration.active) return;
    const { count, total, isWorking } = data;
    for (const status of wana.all("[data-offline]")) {
      wana.fill(status, { count, total });
      wana.tell(status, count === total ? "ready" : isWorking ? "saving" : "partial");
      status.hidden = false;
    }
  };
  const ask = () => registration.active?.postMessage("copy");
  workers.addEventListener("controllerchange", ask);
  addEventListener("online", ask);
  ask();
});
