// Keeps a whole version of the client, so that it opens without a network.
//
// Files are addressed by version and never change, so a copy is always right. The document, which
// names the version, is asked of the server first: an upgrade shows on the next load.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The server fills these two in.
const VERSION_FOLDER = "{version}";
const FILES = "{files}".split(" ");

const HOME = worker.registration.scope;
const FILES_ROOT = HOME + VERSION_FOLDER;
const CACHE = `noughts:${FILES_ROOT}`;
const SERVER_ROUTES = /^(api\/|healthz|readyz|metrics)/;
const PATIENCE_MS = 2500;
/** Fewer than a browser's six connections, which the page needs too. */
const DOWNLOADS_AT_ONCE = 3;
/** The engine's networks are kept only once a page has asked for them. */
const ON_DEMAND = /\.bin$/;
const WITH_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
/** The build of the engine that `engine/thread.js` will not choose. */
const OTHER_BUILD = self.WebAssembly?.validate(WITH_SIMD) ? "/engine-plain.wasm" : "/engine.wasm";

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("notificationclick", (event) => {
  if (!("notification" in event && "data" in event.notification)) return;
  event.notification.close?.();
  event.waitUntil(showTab(event.notification.data));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const path = request.url.slice(HOME.length);
  if (path.startsWith(VERSION_FOLDER)) event.respondWith(copyFirst(request));
  else if (FILES.includes(path)) event.respondWith(serverFirst(request, FILES_ROOT + path));
  // Every page is the same document, so the home page's copy stands in for all.
  else if (request.mode === "navigate" && !SERVER_ROUTES.test(path))
    event.respondWith(serverFirst(request, HOME));
});

/** If any file fails, so does the install, and the version before stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  const wanted = FILES.filter((path) => !ON_DEMAND.test(path) && !path.endsWith(OTHER_BUILD));
  const urls = wanted.map((path) => FILES_ROOT + path);
  const download = async () => {
    for (let url = urls.pop(); url; url = urls.pop()) await cache.add(url);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  const page = await fetch(HOME);
  if (!(await page.clone().text()).includes(VERSION_FOLDER))
    throw new Error("The server changed its version during the install.");
  await cache.put(HOME, page);
  await worker.skipWaiting();
}

async function takeOver() {
  // Another server may share this origin under a longer base path, and its caches are not ours.
  const isOurs = (/** @type {string} */ name) =>
    name.replace(/v\/\w+\/$/, "") === `noughts:${HOME}`;
  const outdated = (await caches.keys()).filter((name) => isOurs(name) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
function copyOf(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/** @param {Request} request */
async function copyFirst(request) {
  const copy = await copyOf(request.url);
  if (copy) return copy;
  const response = await fetch(request);
  if (response.ok && ON_DEMAND.test(request.url)) {
    const toKeep = response.clone();
    // Storage may be full, and the page needs the file all the same.
    await caches
      .open(CACHE)
      .then((cache) => cache.put(request.url, toKeep))
      .catch(() => {});
  }
  return response;
}

/**
 * @param {Request} request
 * @param {string} fallback The address of the copy to use if the server fails or is silent.
 * @returns {Promise<Response>}
 */
async function serverFirst(request, fallback) {
  const answer = wholeAnswer(request).catch(() => Response.error());
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([answer, silence]);
  // A proxy answers for a stopped server with a 5xx.
  if (response && response.type !== "error" && response.status < 500) return response;
  return (await copyOf(fallback)) ?? answer;
}

/**
 * Waits for the body as well, since a server may fall silent halfway.
 * @param {Request} request
 */
async function wholeAnswer(request) {
  const response = await fetch(request);
  await response.clone().arrayBuffer();
  return response;
}

/** @param {string} url */
async function showTab(url) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find((each) => each.url === url) ?? tabs[0];
  if (!tab) return worker.clients.openWindow(url);
  await tab.focus();
  return tab.url === url ? tab : tab.navigate(url);
}
