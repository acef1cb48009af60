// Shows the page that the address names, and follows links without reloading.

import { Observable } from "../core/observable.js";
import { Refused } from "../core/refusal.js";
import { loadPageText, t } from "../i18n/i18n.js";
import { h } from "../ui/dom.js";
import { failure, homeLink, loading, notice } from "../ui/notice.js";
import { setTab } from "../ui/tab.js";

/**
 * @typedef {object} Visit One stay on a page.
 * @property {string} name The second part of the path, as in `r/{name}`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the page is left.
 *
 * @typedef {object} Route
 * @property {() => Promise<{ mount(main: HTMLElement, visit: Visit): unknown }>} load
 * @property {string[]} [styles] Stylesheets to load first.
 * @property {string[]} [modules] What the page imports, to fetch at once and not level by level.
 *
 * @typedef {Record<string, Route | undefined>} Routes By the first part of the path, followed by
 *   a slash and a star if there is a second part.
 */

const BASE = new URL(document.baseURI);

export const main = h("main", { tabindex: -1 });
/** The key in the routes of the page on show. */
export const currentRoute = new Observable(routeInAddress().key);

/** @type {Routes} */
let routes = {};
let currentVisit = new AbortController();
let latestShow = 0;
/** @type {Map<string, Promise<unknown>>} */
const headLinks = new Map();

/**
 * Call this first. Pages import the router, so the router cannot import the list of pages.
 * @param {Routes} all
 */
export function setRoutes(all) {
  routes = all;
}

export function startRouter() {
  main.append(loading());
  addEventListener("popstate", showPage);
  document.addEventListener("click", followLink);
  return showPage();
}

/**
 * @param {string} path Relative to the base, as in `r/k7m2x9qd4r`.
 * @param {{ replace?: boolean }} [options]
 */
export async function navigate(path, { replace = false } = {}) {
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
  if (route) load(route).catch(() => {});
}

/** Mounts the address's page afresh. The old one stays until the new one has loaded. */
export async function showPage() {
  const thisShow = ++latestShow;
  const { key, name } = routeInAddress();
  const route = routes[key];
  const page = route
    ? await load(route).catch(() => ({ mount: unreachable }))
    : { mount: notFound };
  if (thisShow !== latestShow) return;

  currentVisit.abort();
  currentVisit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren();
  currentRoute.set(key);
  const query = new URLSearchParams(location.search);
  page.mount(main, { name, query, signal: currentVisit.signal });
}

function routeInAddress() {
  const [section, name = ""] = location.pathname.slice(BASE.pathname.length).split("/");
  return { key: name ? `${section}/*` : section, name: decode(name) };
}

/** @param {Route} route */
async function load(route) {
  const { styles = [], modules = [] } = route;
  // A failed preload can be ignored: the import fails too, and that is reported.
  for (const href of modules) addLink("modulepreload", href).catch(() => {});
  const [page] = await Promise.all([
    route.load(),
    route !== routes[""] && loadPageText(),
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
      document.head.append(h("link", { rel, href, onload, onerror })),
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

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function notFound() {
  setTab(t("page.missing"));
  main.append(notice("h1", t("page.missing"), t("page.missingText"), homeLink()));
}

/** Browsers remember a failed import, so only a reload tries again. */
function unreachable() {
  setTab(t("page.failed"));
  main.append(failure("h1", new Refused({ code: "offline" }), () => location.reload()));
}
