// A move in words, for a room and the analysis board.

/** @import { Position, State } from "protocol" */
import { cellName, markOn } from "../core/variants.js";
import { markName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";

/**
 * @param {State | Position} state
 * @param {number} ply
 */
export function moveText(state, ply) {
  const cell = state.moves[ply];
  const mark = markName(markOn(state.board, cell) ?? "x", state);
  return t("news.move", { mark, cell: cellName(state, cell) });
}

/**
 * Why Renju forbids a cell; null if it does not.
 * @param {State | Position} state
 * @param {number} cell
 */
export function foulText(state, cell) {
  const foul = state.fouls?.[state.forbidden?.indexOf(cell) ?? -1];
  if (!foul || !state.turn) return null;
  return t(`foul.${foul}`, { cell: cellName(state, cell), mark: markName(state.turn, state) });
}
