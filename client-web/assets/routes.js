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
 * @property {string[]} [modules] What the page imports, to fetch at once and not level by level.
 */

const ROOM_STYLES = ["room/room.css", "room/panel.css"];
const ROOM_MODULES = [
  "core/server.js",
  "core/typed.js",
  "room/cues.js",
  "room/game.js",
  "room/hint.js",
  "room/invitation.js",
  "room/player.js",
  "room/prompts.js",
  "room/reactions.js",
  "room/replay-view.js",
  "room/replay.js",
  "room/room.js",
  "room/sharing.js",
  "room/status.js",
  "room/tools.js",
  "room/view.js",
  "shell/identity.js",
  "ui/dialog.js",
  "ui/share.js",
];
const PAGE_STYLES = ["pages/pages.css"];

/** @type {Record<string, Route | undefined>} */
export const ROUTES = {
  "": { load: () => import("./home/home.js") },
  "r/*": { load: () => import("./room/page.js"), styles: ROOM_STYLES, modules: ROOM_MODULES },
  watch: { load: () => import("./pages/watch.js"), styles: ROOM_STYLES, modules: ROOM_MODULES },
  games: { load: () => import("./pages/games.js"), styles: PAGE_STYLES },
  "p/*": { load: () => import("./pages/games.js"), styles: PAGE_STYLES },
  leaderboard: { load: () => import("./pages/leaderboard.js"), styles: PAGE_STYLES },
  groups: { load: () => import("./pages/groups.js"), styles: PAGE_STYLES },
  "g/*": { load: () => import("./pages/group.js"), styles: [...PAGE_STYLES, "pages/group.css"] },
  me: { load: () => import("./pages/me.js"), styles: PAGE_STYLES },
  analysis: {
    load: () => import("./analysis/page.js"),
    styles: [...ROOM_STYLES, "analysis/analysis.css"],
  },
  learn: {
    load: () => import("./analysis/learn.js"),
    styles: [...ROOM_STYLES, "analysis/learn.css"],
  },
};
