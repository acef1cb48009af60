// `games` and `p/{id}`: a player's record, and their games with the unfinished ones first.

/** @import { GamePage, PlayerProfile, Summary } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { connectionStatus, me } from "../../core/connection.js";
import { get } from "../../core/http.js";
import { isRefusal, Refused } from "../../core/refusal.js";
import { ratingText, variantName } from "../../i18n/describe.js";
import { t, translateName } from "../../i18n/i18n.js";
import { localRooms } from "../../local/store.js";
import { listSection, programBadge } from "../../parts/lists.js";
import { myGames, refreshMyGames } from "../../parts/my-games.js";
import { pagedList } from "../../parts/paged-list.js";
import { reportName } from "../../parts/report.js";
import { showPage } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { failure, homeLink, loading, notice } from "../../ui/notice.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";
import { gamesOnDevice } from "./on-device.js";
import { gameRow } from "./rows.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { name, signal }) {
  setTab(t("nav.games"));
  main.append(loading());
  const unfinished = h("div", { class: "unfinished" });
  const onDevice = gamesOnDevice();
  let shown = "";

  async function load() {
    const content = await get(`players/${encodeURIComponent(name || shown)}`).then(
      (profile) => playerPage(profile, [unfinished, onDevice]),
      (error) => (name ? problem(error) : withoutServer(error, onDevice)),
    );
    if (signal.aborted) return;
    main.replaceChildren(content);
    setTab(content.querySelector("h1")?.textContent ?? null);
  }

  connectionStatus.watch((now) => {
    if (now === "lost" && !me.value && !name)
      main.replaceChildren(withoutServer(new Refused({ code: "offline" }), onDevice));
  }, signal);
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
 * @param {unknown} error
 * @param {HTMLElement} onDevice
 */
function withoutServer(error, onDevice) {
  const title = h("h1", {}, t("nav.games"));
  return h(
    "div",
    { class: "page" },
    title,
    onDevice,
    failure("h2", error, showPage, t("local.rest")),
  );
}

/**
 * @param {PlayerProfile} profile
 * @param {HTMLElement[]} myLists
 */
function playerPage(profile, myLists) {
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
    !isMe &&
      h(
        "div",
        { class: "row" },
        button(t("report.action"), () => reportName(profile), { icon: "flag" }),
      ),
    record(profile),
    profile.ratings.some(({ provisional }) => provisional) &&
      h("p", { class: "footnote muted" }, t("record.provisional")),
    isMe ? myLists : list("unfinished", () => null),
    list("finished", () => (isMe && localRooms().length > 0 ? null : noGames())),
  );
}

function noGames() {
  return notice("h2", t("games.none"), t("games.noneText"), homeLink());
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
