// `leaderboard`: the highest established ratings in each named variant.

/** @import { Leader, LeaderboardPage } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { me } from "../../core/connection.js";
import { ALL_VARIANTS } from "../../core/variants.js";
import { variantName } from "../../i18n/describe.js";
import { t, translateName } from "../../i18n/i18n.js";
import { programBadge } from "../../parts/lists.js";
import { pagedList } from "../../parts/paged-list.js";
import { findOpponent } from "../../parts/start-game.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { query }) {
  const variant = ALL_VARIANTS.find((name) => name === query.get("variant")) ?? "classic";
  const tab = (/** @type {string} */ name) =>
    h(
      "a",
      { href: `leaderboard?variant=${name}`, "aria-current": name === variant && "page" },
      variantName(name),
    );
  const play = () => button(t("home.quick"), () => findOpponent({ variant }), { kind: "primary" });
  const list = pagedList({
    route: "leaderboard",
    query: { variant },
    rows: (/** @type {LeaderboardPage} */ { players }, before) =>
      players.map((leader, index) => leaderRow(leader, before + index + 1)),
    empty: () => notice("h2", t("leaders.none"), t("leaders.noneText"), play()),
  });
  setTab(t("nav.leaderboard"));
  const tabs = h("nav", { class: "tabs", "aria-label": t("home.game") }, ALL_VARIANTS.map(tab));
  main.append(h("div", { class: "page" }, h("h1", {}, t("nav.leaderboard")), tabs, list));
}

/**
 * @param {Leader} leader
 * @param {number} rank
 */
function leaderRow(leader, rank) {
  const name = h(
    "span",
    { class: "name" },
    h("strong", { class: "clipped" }, translateName(leader.name)),
    programBadge(leader),
    leader.id === me.value?.id && h("span", { class: "badge" }, t("seat.you")),
  );
  return h(
    "li",
    {},
    h(
      "a",
      { class: "list-row", href: `p/${leader.id}` },
      h("span", { class: "rank" }, rank),
      h(
        "span",
        { class: "list-text" },
        name,
        h("span", { class: "muted" }, t("leaders.games", { count: leader.games })),
      ),
      h("strong", { class: "figure" }, leader.rating),
    ),
  );
}
