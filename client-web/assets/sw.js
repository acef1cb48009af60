// Lets the client open without a network. The server is always asked first, so an upgrade shows
// on the next load; the copies kept here are used only when it does not answer.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const SERVER_ROUTES = /^(api\/|healthz|readyz|metrics)/;
const CACHE = `noughts:${HOME}`;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const urls = /** @type {string[]} */ (event.data).filter((url) => url === HOME || isAsset(url));
  event.waitUntil(keepMissing(urls));
});

worker.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  const isPage = mode === "navigate" && !SERVER_ROUTES.test(url.slice(HOME.length));
  // Every page is the same document, so the home page's copy stands in for all.
  if (isPage || isAsset(url)) event.respondWith(serverFirst(event, isPage ? HOME : url));
});

/** @param {string} url */
function isAsset(url) {
  return url.startsWith(HOME) && /\.(js|css|svg)$/.test(url);
}

/**
 * @param {FetchEvent} event
 * @param {string} copy The address of the copy to fall back on.
 */
async function serverFirst(event, copy) {
  const response = await fetch(event.request).catch(() => Response.error());
  if (response.ok && event.request.url === copy) {
    const fresh = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(copy, fresh)));
  }
  // A proxy answers for a stopped server with a 5xx.
  const failed = response.type === "error" || response.status >= 500;
  return (failed && (await caches.match(copy, { cacheName: CACHE, ignoreVary: true }))) || response;
}

/** @param {string[]} urls */
async function keepMissing(urls) {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  await Promise.allSettled(urls.filter((url) => !kept.has(url)).map((url) => cache.add(url)));
}
