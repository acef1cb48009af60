// The two people who share one device. They change sides with each rematch, and in Swap2
// during a game, so they go by number.

/** @import { Mark, State } from "protocol" */
import { t } from "../i18n/i18n.js";

/**
 * How many games of the series came before this one.
 * @param {State} state
 */
export function gamesBefore({ series, result }) {
  if (!series) return 0;
  const counted =
    result && (result.winner || result.reason === "full" || result.reason === "agreed");
  return series.x + series.o + series.draws - (counted ? 1 : 0);
}

/**
 * Player 1 is whoever began the first game.
 * @param {State} state
 * @param {Mark} mark
 */
export function personName(state, mark) {
  const swapped = (gamesBefore(state) % 2 === 1) !== Boolean(state.opening?.exchanged);
  return t("seat.numbered", { number: (mark === "x") === swapped ? 2 : 1 });
}
