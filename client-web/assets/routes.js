// Every page, by the first part of its path. The server's `is_page` lists the same paths.

/**
 * @typedef {object} Visit One stay on a page.
 * @property {string} name The second part of the path, as in `r/{name}`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the page is left.
 *
 * @typedef {object} Route
 * @property {() => Promise<{ mount(main: HTMLElement, visit: Visit): unknown }>} load
 * @property {string[]} [styles] Stylesheets to load first.
 */

const ROOM_STYLES = ["room/room.css", "room/panel.css"];
const PAGE_STYLES = ["pages/pages.css"];

/** @type {Record<string, Route | undefined>} */
export const ROUTES = {
  "": { load: () => import("./home/home.js") },
  "r/*": { load: () => import("./room/page.js"), styles: ROOM_STYLES },
  watch: { load: () => import("./pages/watch.js"), styles: ROOM_STYLES },
  games: { load: () => import("./pages/games.js"), styles: PAGE_STYLES },
  "p/*": { load: () => import("./pages/games.js"), styles: PAGE_STYLES },
  leaderboard: { load: () => import("./pages/leaderboard.js"), styles: PAGE_STYLES },
  groups: { load: () => import("./pages/groups.js"), styles: PAGE_STYLES },
  "g/*": { load: () => import("./pages/group.js"), styles: [...PAGE_STYLES, "pages/group.css"] },
  me: { load: () => import("./pages/me.js"), styles: PAGE_STYLES },
};
