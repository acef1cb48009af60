// Finding the moves of a line that threw something away.

/** @import { ScoredMove } from "protocol" */
/** @import { Study } from "./study.js" */
import { percent } from "./worth.js";

/** A smaller fall in the estimate, in percentage points, may be the engine's own noise. */
const NOTICEABLE = 25;
const OPPOSITE = /** @type {const} */ ({ win: "loss", draw: "draw", loss: "win" });

/**
 * @typedef {object} Mistake
 * @property {number} ply How many moves came before it.
 * @property {"winToDraw" | "winToLoss" | "drawToLoss" | "missedWin" | "allowedWin" | "worse"} kind
 * @property {number} from The mover's chances before it, in percent.
 * @property {number} to
 * @property {number} best The cell that was better.
 *
 * @typedef {Pick<ScoredMove, "score" | "outcome">} Worth
 */

/**
 * The mistakes among the moves analysed so far.
 * @param {Study} study
 * @returns {Mistake[]}
 */
export function mistakesOf(study) {
  return study.moves.flatMap((cell, ply) => {
    const moves = study.analysisAt(ply)?.moves;
    if (!moves || moves[0].cell === cell) return [];
    const played = moves.find((move) => move.cell === cell);
    // Unless the move's result is proved, judge it by the next position, which was searched deeper.
    const after = played?.outcome ? played : reversed(study.analysisAt(ply + 1)?.moves[0]);
    const kind = after && kindOfMistake(moves[0], after);
    return kind
      ? { ply, kind, from: percent(moves[0]), to: percent(after), best: moves[0].cell }
      : [];
  });
}

/**
 * @param {Worth | undefined} reply
 * @returns {Worth | undefined} Its worth to the side that it answers.
 */
function reversed(reply) {
  return reply && { score: -reply.score, outcome: reply.outcome && OPPOSITE[reply.outcome] };
}

/**
 * Null if the move lost too little to count. "Win" and "loss" are used only for proved results.
 * @param {Worth} best
 * @param {Worth} played
 * @returns {Mistake["kind"] | null}
 */
function kindOfMistake(best, played) {
  if (percent(best) - percent(played) < NOTICEABLE) return null;
  if (best.outcome === "win") {
    if (!played.outcome) return "missedWin";
    return played.outcome === "draw" ? "winToDraw" : "winToLoss";
  }
  if (played.outcome === "loss") return best.outcome === "draw" ? "drawToLoss" : "allowedWin";
  return "worse";
}
