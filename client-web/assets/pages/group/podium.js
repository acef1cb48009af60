/** @import { Tournament, TournamentStanding } from "protocol" */
import { t, translateName } from "../../i18n/i18n.js";
import { h } from "../../ui/dom.js";

/** Players who are level share a step, and so many of them are named. */
const NAMED = 3;

/**
 * The first three places, or nothing if nobody scored.
 * @param {Tournament} tournament
 */
export function podium({ standings }) {
  const steps = [1, 2, 3]
    .map((place) => standings.filter(({ rank, points }) => rank === place && points > 0))
    .filter((level) => level.length > 0);
  return (
    steps.length > 0 &&
    h("ol", { class: "podium", "aria-label": t("tournament.podium") }, steps.map(step))
  );
}

/** @param {TournamentStanding[]} level */
function step(level) {
  const [{ rank, points }] = level;
  const names = level
    .slice(0, NAMED)
    .map(({ player }) =>
      h("strong", { class: "wrapped", dir: "auto" }, translateName(player.name)),
    );
  return h(
    "li",
    { "data-key": rank, "data-place": rank },
    h(
      "div",
      { class: "podium-names" },
      names,
      level.length > NAMED &&
        h("span", {}, t("tournament.andMore", { count: level.length - NAMED })),
    ),
    h(
      "div",
      { class: "podium-step" },
      h("b", {}, rank),
      h("span", {}, t("tournament.points", { count: points })),
    ),
  );
}
