// `g/{code}`: a group's code to scan, its live boards and its results. `?screen` fills a projector.

/** @import { Lobby, Standing } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { followLobby } from "../../core/lobby.js";
import { publicLink } from "../../core/server-info.js";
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
import { linkBox, localOnlyWarning, qrCode } from "../../ui/share.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";

/** A live board's width over its height, with the names under it. */
const CARD_RATIO = 0.78;
/** The results' text is at most the table's width over this. */
const LETTERS_ACROSS = 16;
const SMALLEST_PX = 8;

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
  // The header lies under the projector's view, where the keyboard should not find it.
  document.body.toggleAttribute("data-covered", projector);
  signal.addEventListener("abort", uncover);

  const fit = () => {
    fitBoards(games);
    fitStandings(results);
  };
  const render = (/** @type {Lobby} */ lobby) => {
    const open = !projector && listSection(t("lobby.open"), "list", openGames(lobby));
    steadily(games, () => patch(games, open, liveBoards(lobby)));
    patch(results, standings(lobby.standings ?? []));
    page.toggleAttribute("data-quiet", lobby.playing.length === 0);
    if (projector) fit();
  };
  followLobby({ group: code, all: projector }, signal, render, () => {
    const back = h("a", { class: "button primary", href: "groups" }, t("nav.groups"));
    uncover();
    page.replaceWith(notice("h1", t("group.missing"), t("groups.badCode"), back));
  });
  if (projector) addEventListener("resize", fit, { signal });
}

function uncover() {
  document.body.removeAttribute("data-covered");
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
  if (projector)
    return [
      addressOnScreen(path(variant)),
      h("a", { class: "muted", href: path(variant) }, t("group.leaveScreen")),
    ];
  const variants = [...new Set([...NAMED_VARIANTS, variant])];
  return [
    select(t("home.game"), variants, variant, variantName, (game) =>
      navigate(path(game), { replace: true }),
    ),
    button(t("group.play"), () => findOpponent({ variant, group: code }), {
      kind: "primary",
      icon: "quick",
    }),
    linkBox(path(variant), t("group.link"), { qr: "shown" }),
    h("a", { class: "button", href: path(variant, "screen") }, icon("screen"), t("group.screen")),
  ];
}

/**
 * The code to scan, and the whole address for those who must type it.
 * @param {string} path
 */
function addressOnScreen(path) {
  const element = h("div", { class: "stack" });
  publicLink(path).then(({ url, localOnly }) =>
    patch(
      element,
      qrCode(url),
      h("p", { class: "address wrapped" }, decodeURI(url)),
      localOnly && localOnlyWarning(),
    ),
  );
  return element;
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
  const counts = /** @type {const} */ (["wins", "draws", "losses"]).map((kind) =>
    h("abbr", { title: t(`record.${kind}`) }, t(`group.short.${kind}`)),
  );
  const headings = [t("group.player"), ...counts];
  const row = (/** @type {Standing} */ { id, name, wins, draws, losses }) =>
    h(
      "tr",
      { "data-key": id },
      h("th", { scope: "row", class: "wrapped" }, translateName(name)),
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
  shrinkToFit(area, "--slot", Math.max(0, ...widths));
}

/** @param {HTMLElement} area */
function fitStandings(area) {
  const card = area.querySelector("section");
  if (card) shrinkToFit(card, "--text", card.clientWidth / LETTERS_ACROSS);
}

/**
 * Long names wrap, so a size that should fit may not. This lowers it until all is in view.
 * @param {HTMLElement} area
 * @param {string} variable
 * @param {number} largest In pixels.
 */
function shrinkToFit(area, variable, largest) {
  for (let size = largest; size >= SMALLEST_PX; size *= 0.93) {
    area.style.setProperty(variable, `${Math.floor(size * 10) / 10}px`);
    if (area.scrollHeight <= area.clientHeight) return;
  }
}
