// Moves and their players in words, for a room, the analysis board and puzzles.

/** @import { Mark, Position, State } from "protocol" */
/** @import { Shape } from "../core/variants.js" */
import { isBlackAndWhite } from "../core/stones.js";
import { cellName, markOn } from "../core/variants.js";
import { markName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";

/**
 * A side as someone who moves or wins. Chinese says 黑 of the stone, but 黑方 of its player.
 * @param {Mark} mark
 * @param {Shape} shape
 */
export function whoPlays(mark, shape) {
  const name = markName(mark, shape);
  return isBlackAndWhite(shape) ? t("seat.side", { mark: name }) : name;
}

/**
 * @param {State | Position} state
 * @param {number} ply
 */
export function moveText(state, ply) {
  const cell = state.moves[ply];
  const mark = whoPlays(markOn(state.board, cell) ?? "x", state);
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
  return t(`foul.${foul}`, { cell: cellName(state, cell), mark: whoPlays(state.turn, state) });
}
