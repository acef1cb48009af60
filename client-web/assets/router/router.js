// Shows the page that the address names, and follows links without reloading.

import { barredBy, connectionStatus } from "../core/connection.js";
import { reloadOnceServerAnswers } from "../core/health.js";
import { Observable } from "../core/observable.js";
import { loadPageText, t } from "../i18n/i18n.js";
import { h } from "../ui/dom.js";
import { loadMoreIcons } from "../ui/icons.js";
import { homeLink, loading, notice } from "../ui/notice.js";
import { setTab } from "../ui/tab.js";
import { readPath, readQuery } from "./address.js";

/**
 * @typedef {object} Visit One stay on a page.
 * @property {string} name The second part of the path, as in `r/{name}`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the page is left.
 *
 * @typedef {object} Route
 * @property {() => Promise<{ mount(main: HTMLElement, visit: Visit): unknown }>} load
 * @property {boolean} [needsNoPlayer] Whether it shows even while the browser is barred.
 * @property {string[]} [styles] Stylesheets to load first.
 * @property {string[]} [modules] What the page imports, to fetch at once and not level by level.
 *
 * @typedef {Record<string, Route | undefined>} Routes By the first part of the path, followed by
 *   a slash and a star if there is a second part.
 */

const BASE = new URL(document.baseURI);
/** The folder of this version's files. */
const FILES = new URL("../", import.meta.url);
/** How long the old page stays while the new one loads. */
const LINGER_MS = 1000;
/** A file that has not come by then may never come. Those that have stay in the browser's cache. */
const STALLED_MS = 20_000;

export const main = h("main", { tabindex: -1 });
/** The key in the routes of the page on show. */
export const currentRoute = new Observable(routeInAddress().key);
/** A page sets this if it needs no server. It is cleared when the page is left. */
export const runsHere = new Observable(false);

/** @type {Routes} */
let routes = {};
/** @type {Route} */
let barredRoute;
let currentVisit = new AbortController();
let latestShow = 0;
/** Whether the page on show is no longer the one that the address names. */
let leaving = false;
let interrupting = false;
let interruptions = 0;
/** @type {Map<string, Promise<unknown>>} */
const headLinks = new Map();

/**
 * Call this first. Pages import the router, so the router cannot import the list of pages.
 * @param {Routes} all
 * @param {Route} whileBarred What takes a page's place while the server keeps this browser out.
 */
export function setRoutes(all, whileBarred) {
  routes = all;
  barredRoute = whileBarred;
}

export function startRouter() {
  main.append(loading());
  addEventListener("popstate", showPage);
  document.addEventListener("click", followLink);
  let wasBarred = Boolean(barredBy.value);
  barredBy.watch((refusal) => {
    if (wasBarred !== Boolean(refusal) && !routes[currentRoute.value]?.needsNoPlayer) showPage();
    wasBarred = Boolean(refusal);
  });
  return showPage();
}

/**
 * @param {string} path Relative to the base, as in `r/k7m2x9qd4r`.
 * @param {{ replace?: boolean }} [options]
 */
export async function navigate(path, { replace = false } = {}) {
  if (!interrupting) await go(path, replace);
}

/**
 * Goes to a page that outranks any other, such as a match. Until it shows, nothing else can open.
 * @param {string} path
 */
export async function interruptWith(path) {
  const thisInterruption = ++interruptions;
  interrupting = true;
  await go(path, false).finally(() => {
    if (thisInterruption === interruptions) interrupting = false;
  });
}

/**
 * For work that ends by navigating: call this first, and the result afterwards.
 * @returns {() => boolean} Whether another page has outranked the work.
 */
export function watchForInterruption() {
  const before = interrupting ? -1 : interruptions;
  return () => interruptions !== before;
}

/**
 * @param {string} path
 * @param {boolean} replace
 */
async function go(path, replace) {
  const url = new URL(path, BASE);
  if (url.href === location.href) return;
  if (replace) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  await showPage();
  scrollTo(0, 0);
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

/**
 * Records a page's state in the address, for reloading and sharing. Null removes a parameter.
 * @param {Record<string, string | number | null>} changes
 */
export function setQuery(changes) {
  if (leaving) return;
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  try {
    if (url.href !== location.href) history.replaceState(null, "", url);
  } catch {
    // Safari refuses rapid changes, as from a held arrow key. A later one catches up.
  }
}

/**
 * Fetches a page ahead of its visit. A failure is reported only when the page is shown.
 * @param {string} [key] The address's own page, unless given.
 */
export function prefetch(key = routeInAddress().key) {
  const route = routes[key];
  // A browser remembers a failed import, so none is risked during an outage.
  if (route && connectionStatus.value !== "lost") load(route).catch(() => {});
}

/** Mounts the address's page afresh. The old one stays for a moment while the new one loads. */
export async function showPage() {
  const thisShow = ++latestShow;
  const { key, name } = routeInAddress();
  const isBarred = barredBy.value && !routes[key]?.needsNoPlayer;
  const route = isBarred ? barredRoute : routes[key];
  leaving = true;
  const slow = setTimeout(() => thisShow === latestShow && showLoading(key), LINGER_MS);
  const page = route ? await load(route).catch(unreachable) : { mount: notFound };
  clearTimeout(slow);
  if (thisShow !== latestShow) return;

  replacePage(key);
  const query = readQuery(location.search);
  if (routes[key]) correctAddress(key.replace("*", encodeURIComponent(name)), query);
  leaving = false;
  page.mount(main, { name, query, signal: currentVisit.signal });
}

/** @param {string} key */
function showLoading(key) {
  replacePage(key, loading());
  reloadOnceServerAnswers(currentVisit.signal, STALLED_MS);
}

/**
 * @param {string} key
 * @param {...Element} content
 */
function replacePage(key, ...content) {
  currentVisit.abort();
  currentVisit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren(...content);
  currentRoute.set(key);
  runsHere.set(false);
}

function routeInAddress() {
  const { section, name } = readPath(location.pathname.slice(BASE.pathname.length));
  return { key: name ? `${section}/*` : section, name };
}

/**
 * Makes the address bar show the link as it was meant, for whoever passes it on.
 * @param {string} path
 * @param {URLSearchParams} query
 */
function correctAddress(path, query) {
  const url = new URL(path + location.search + location.hash, BASE);
  if (String(query) !== String(url.searchParams)) url.search = String(query);
  if (url.href !== location.href) history.replaceState(null, "", url);
}

/** The text, icons and styles that the home page does without, and other pages and dialogs need. */
export function loadPageParts() {
  return Promise.all([
    loadPageText(),
    loadMoreIcons(),
    addLink("stylesheet", "styles/more-components.css"),
  ]);
}

/** @param {Route} route */
async function load(route) {
  const { styles = [], modules = [] } = route;
  // A failed preload can be ignored: the import fails too, and that is reported.
  for (const href of modules) addLink("modulepreload", href).catch(() => {});
  const [page] = await Promise.all([
    route.load(),
    route !== routes[""] && loadPageParts(),
    ...styles.map((href) => addLink("stylesheet", href)),
  ]);
  return page;
}

/**
 * @param {"stylesheet" | "modulepreload"} rel
 * @param {string} href
 */
function addLink(rel, href) {
  const loaded =
    headLinks.get(href) ??
    new Promise((onload, onerror) =>
      document.head.append(h("link", { rel, href: new URL(href, FILES).href, onload, onerror })),
    );
  headLinks.set(href, loaded);
  return loaded;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link?.href.startsWith(BASE.href) || link.download || link.target || modified) return;
  event.preventDefault();
  navigate(link.href);
}

function notFound() {
  setTab(t("page.missing"));
  main.append(notice("h1", t("page.missing"), t("page.missingText"), homeLink()));
}

/** @param {unknown} cause A file that failed gives a `TypeError` or an event; a bug, anything else. */
function unreachable(cause) {
  const isOutage = cause instanceof TypeError || cause instanceof Event;
  if (!isOutage) console.error(cause);
  return {
    mount() {
      setTab(t("page.failed"));
      const text = t(isOutage ? "page.resumes" : "error.unknown");
      main.append(notice("h1", t("page.failed"), text, homeLink()));
      if (isOutage) reloadOnceServerAnswers(currentVisit.signal);
    },
  };
}
