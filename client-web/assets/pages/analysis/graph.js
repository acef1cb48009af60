// The first player's chances after each move of the line, as a graph that also steps through it.

/** @import { Review } from "./mistakes.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../i18n/i18n.js";
import { whoPlays } from "../../parts/move-text.js";
import { percent } from "../../parts/move-worth.js";
import { h, svg } from "../../ui/dom.js";

/** The picture is this wide and high, and is stretched to fit. */
const SIDE = 100;

/**
 * The replay's own keys move it.
 * @param {Study} study
 * @param {Review} review
 */
export function graphView(study, review) {
  const { ply, moves } = study;
  const chances = chancesOf(study, review);
  const x = (/** @type {number} */ index) => (SIDE * index) / Math.max(1, moves.length);
  const point = (/** @type {number} */ index) => `${x(index)} ${SIDE - (chances[index] ?? 0)}`;
  const known = [...chances.keys()].filter((index) => chances[index] !== undefined);
  const curve = known.map(point).join("L");
  const dots = review.mistakes.map((mistake) => mistake.ply + 1).filter((at) => known.includes(at));
  const path = (/** @type {string} */ name, /** @type {string} */ d) =>
    svg("path", { class: `graph-${name}`, d });
  const label = t("analysis.graph", { mark: whoPlays("x", study.shape) });
  const chance = chances[ply] === undefined ? t("analysis.thinking") : `${chances[ply]}%`;
  const onclick = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    study.variations.replay.goTo(Math.round(((clientX - left) / width) * moves.length));
  };
  return [
    h("h3", {}, label, chances[ply] !== undefined && h("span", {}, chance)),
    h(
      "div",
      {
        class: "graph",
        role: "slider",
        tabindex: 0,
        "aria-label": label,
        "aria-valuemin": 0,
        "aria-valuemax": moves.length,
        "aria-valuenow": ply,
        "aria-valuetext": t("analysis.graphAt", { number: ply, chance }),
        onclick,
      },
      svg(
        "svg",
        { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none", "aria-hidden": "true" },
        curve && path("area", `M${x(known[0])} ${SIDE / 2}L${curve}V${SIDE / 2}z`),
        path("even", `M0 ${SIDE / 2}H${SIDE}`),
        curve && path("curve", `M${curve}`),
        path("cursor", `M${x(ply)} 0V${SIDE}`),
        path("mistakes", dots.map((at) => `M${point(at)}h0`).join("")),
      ),
    ),
  ];
}

/**
 * X's, in percent, for each position that has been analysed.
 * @param {Study} study
 * @param {Review} review
 */
function chancesOf(study, { worths }) {
  const end = study.positionAt(study.moves.length);
  const movers = [...study.marks(), end?.turn];
  const chances = worths.map((worth, ply) => {
    if (!worth || !movers[ply]) return undefined;
    return movers[ply] === "x" ? percent(worth) : 100 - percent(worth);
  });
  if (end?.result)
    chances[study.moves.length] = { x: 100, o: 0, none: 50 }[end.result.winner ?? "none"];
  return chances;
}
