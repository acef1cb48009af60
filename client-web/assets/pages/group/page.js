// `g/{code}`: a group's code to scan, its live boards and its results. `?screen` fills a projector.

/** @import { Lobby, Standing } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { followLobby } from "../../core/lobby.js";
import { NAMED_VARIANTS, shapeOf } from "../../core/variants.js";
import { variantName } from "../../i18n/describe.js";
import { t, translateName } from "../../i18n/i18n.js";
import { gameCard, listSection, openGames } from "../../parts/lists.js";
import { findOpponent } from "../../parts/start-game.js";
import { navigate } from "../../router/router.js";
import { button, select } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { linkBox } from "../../ui/share.js";
import { setTab } from "../../ui/tab.js";

/** A live board's width over its height, with the names under it. */
const CARD_RATIO = 0.78;

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { name, query, signal }) {
  // A far longer code would make the server hang up. Cut to this, it is merely refused.
  const code = name.slice(0, 200);
  const variant = shapeOf(query.get("variant") ?? "")?.variant ?? "classic";
  const projector = query.has("screen");
  const title = t("group.title", { code });
  const games = h("div", { class: "group-games" });
  const results = h("div", { class: "group-results" });
  const page = h(
    "div",
    { class: "group", "data-projector": projector },
    h(
      "div",
      { class: "group-entry card stack" },
      h("h1", { class: "wrapped" }, title),
      waysToJoin(code, variant, projector),
    ),
    games,
    results,
  );
  setTab(title);
  main.append(page);

  const render = (/** @type {Lobby} */ lobby) => {
    patch(
      games,
      !projector && listSection(t("lobby.open"), "list", openGames(lobby)),
      liveBoards(lobby),
    );
    patch(results, standings(lobby.standings ?? []));
    results.style.setProperty("--rows", String(lobby.standings?.length));
    if (projector) fitBoards(games);
  };
  followLobby({ group: code, all: projector }, signal, render, () => {
    const back = h("a", { class: "button primary", href: "groups" }, t("nav.groups"));
    page.replaceWith(notice("h1", t("group.missing"), t("groups.badCode"), back));
  });
  if (projector) addEventListener("resize", () => fitBoards(games), { signal });
}

/**
 * The variant is part of the link, so that everyone who scans it seeks the same game.
 * @param {string} code
 * @param {string} variant
 * @param {boolean} projector
 */
function waysToJoin(code, variant, projector) {
  const path = (/** @type {string} */ game, /** @type {string[]} */ ...flags) => {
    const query = [...(game === "classic" ? [] : [`variant=${game}`]), ...flags].join("&");
    return `g/${encodeURIComponent(code)}${query && `?${query}`}`;
  };
  const link = linkBox(path(variant), t("group.link"), { qr: "shown" });
  if (projector)
    return [link, h("a", { class: "muted", href: path(variant) }, t("group.leaveScreen"))];
  const variants = [...new Set([...NAMED_VARIANTS, variant])];
  return [
    select(t("home.game"), variants, variant, variantName, (game) =>
      navigate(path(game), { replace: true }),
    ),
    button(t("group.play"), () => findOpponent({ variant, group: code }), {
      kind: "primary",
      icon: "quick",
    }),
    link,
    h("a", { class: "button", href: path(variant, "screen") }, icon("screen"), t("group.screen")),
  ];
}

/** @param {Lobby} lobby */
function liveBoards({ playing }) {
  return (
    listSection(t("lobby.live"), "cards", playing.map(gameCard)) ||
    notice("h2", t("group.quiet"), t("group.quietText"))
  );
}

/** @param {Standing[]} rows */
function standings(rows) {
  if (rows.length === 0) return null;
  const headings = [t("group.player"), t("record.wins"), t("record.draws"), t("record.losses")];
  const row = (/** @type {Standing} */ { id, name, wins, draws, losses }) =>
    h(
      "tr",
      { "data-key": id },
      h("th", { scope: "row", class: "clipped" }, translateName(name)),
      [wins, draws, losses].map((count) => h("td", {}, count)),
    );
  return h(
    "section",
    { class: "standings card", tabindex: 0, "aria-label": t("group.results") },
    h("h2", {}, t("group.results")),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", {}, rows.map(row)),
    ),
  );
}

/**
 * Sizes the live boards to the largest at which all of them fit `area`.
 * @param {HTMLElement} area
 */
function fitBoards(area) {
  const count = area.querySelectorAll(".game-card").length;
  const widths = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    return Math.min(
      area.clientWidth / columns,
      (area.clientHeight / Math.ceil(count / columns)) * CARD_RATIO,
    );
  });
  area.style.setProperty("--slot", `${Math.floor(Math.max(0, ...widths))}px`);
}
