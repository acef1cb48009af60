// `games` and `p/{id}`: a player's record, and their games with the unfinished ones first.

/** @import { GamePage, PlayerProfile, Summary } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { me } from "../../core/connection.js";
import { get } from "../../core/http.js";
import { isRefusal } from "../../core/refusal.js";
import { sidesIn } from "../../core/rooms.js";
import { otherMark } from "../../core/variants.js";
import { dateText, ratingText, seatName, termsText, variantName } from "../../i18n/describe.js";
import { t, translateName } from "../../i18n/i18n.js";
import { listSection, programBadge, thumbnail } from "../../parts/lists.js";
import { myGames, refreshMyGames } from "../../parts/my-games.js";
import { pagedList } from "../../parts/paged-list.js";
import { showPage } from "../../router/router.js";
import { h, patch } from "../../ui/dom.js";
import { failure, homeLink, loading, notice } from "../../ui/notice.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { name, signal }) {
  setTab(t("nav.games"));
  main.append(loading());
  const unfinished = h("div", { class: "unfinished" });
  let shown = "";

  async function load() {
    const content = await get(`players/${encodeURIComponent(name || shown)}`).then(
      (profile) => playerPage(profile, unfinished),
      problem,
    );
    if (signal.aborted) return;
    main.replaceChildren(content);
    setTab(content.querySelector("h1")?.textContent ?? null);
  }

  me.watch((player) => {
    if (!player || player.id === shown) return;
    shown = player.id;
    load();
  }, signal);

  /** @type {Summary[]} */
  let listed = [];
  myGames.watch((games) => {
    const player = me.value?.id;
    if (!games || !player || (name && name !== player)) return;
    // A game that has ended belongs in the record and in the other list.
    if (listed.some(({ room }) => !games.some((game) => game.room === room))) load();
    listed = games;
    const rows = games.map((game) => gameRow(game, player));
    steadily(main, () => patch(unfinished, listSection(t("games.unfinished"), "list", rows)));
  }, signal);
  refreshMyGames();
}

/** @param {unknown} error */
function problem(error) {
  if (!isRefusal(error, "no_such_player", "not_found")) return failure("h1", error, showPage);
  return notice("h1", t("games.missing"), t("error.no_such_player"), homeLink());
}

/**
 * @param {PlayerProfile} profile
 * @param {HTMLElement} myUnfinished
 */
function playerPage(profile, myUnfinished) {
  const isMe = profile.id === me.value?.id;
  const title = isMe ? t("nav.games") : translateName(profile.name);
  const list = (
    /** @type {"unfinished" | "finished"} */ status,
    /** @type {() => Element | null} */ empty,
  ) =>
    pagedList({
      route: `players/${profile.id}/games`,
      query: { status },
      title: t(`games.${status}`),
      rows: (/** @type {GamePage} */ { games }) => games.map((game) => gameRow(game, profile.id)),
      empty,
    });
  return h(
    "div",
    { class: "page" },
    h("div", { class: "name" }, h("h1", { class: "wrapped" }, title), programBadge(profile)),
    record(profile),
    profile.ratings.some(({ provisional }) => provisional) &&
      h("p", { class: "footnote muted" }, t("record.provisional")),
    isMe ? myUnfinished : list("unfinished", () => null),
    list("finished", () => notice("h2", t("games.none"), t("games.noneText"), homeLink())),
  );
}

/** @param {PlayerProfile} profile */
function record(profile) {
  const { id, listed, ratings } = profile;
  // Others see only the listed games below, so their totals are of those.
  const { wins, draws, losses } = (id !== me.value?.id && listed) || profile;
  const figure = (/** @type {string} */ label, /** @type {string | number | null} */ value) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h(
    "dl",
    { class: "record card" },
    figure(t("record.wins"), wins),
    figure(t("record.draws"), draws),
    figure(t("record.losses"), losses),
    ratings.map((rating) => figure(variantName(rating.variant), ratingText(rating))),
  );
}

/**
 * @param {Summary} game
 * @param {string} player
 */
function gameRow(game, player) {
  const [side = "x"] = sidesIn(game, player);
  const opponent = game.players[otherMark(side)];
  const outcome = outcomeFor(game, side);
  const title = game.mode === "self" ? t("home.self") : seatName(opponent);
  return h(
    "li",
    { "data-key": game.room },
    h(
      "a",
      { class: "list-row", href: `r/${game.room}` },
      thumbnail(game),
      h(
        "span",
        { class: "list-text" },
        h(
          "span",
          { class: "name" },
          h("strong", { class: "clipped" }, title),
          opponent && programBadge(opponent),
        ),
        h("span", { class: "muted clipped" }, termsText(game)),
        h("span", { class: "muted clipped" }, dateText(game.created_at_ms)),
      ),
      h("span", { class: "outcome", "data-outcome": outcome }, t(`outcome.${outcome}`)),
    ),
  );
}

/**
 * @param {Summary} game
 * @param {import("protocol").Mark} side
 */
function outcomeFor({ result, status, turn, mode, players }, side) {
  if (status === "waiting") return "waiting";
  if (!result)
    return mode !== "self" && turn === side && players[side]?.id === me.value?.id
      ? "yourTurn"
      : "playing";
  if (!result.winner)
    return result.reason === "aborted" || result.reason === "abandoned" ? "none" : "draw";
  if (mode === "self") return result.winner;
  return result.winner === side ? "won" : "lost";
}
