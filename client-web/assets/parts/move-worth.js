// What a move is worth to its player, and when playing it is a mistake.

/** @import { ScoredMove } from "protocol" */

/** The engine's scale: a score this high stands for odds of e to 1. */
const POINTS_PER_LOGIT = 200;
const PROVED_PERCENT = { win: 100, draw: 50, loss: 0 };
/** A smaller fall in the estimate, in percentage points, may be the engine's own noise. */
const NOTICEABLE = 25;
const OPPOSITE = /** @type {const} */ ({ win: "loss", draw: "draw", loss: "win" });

/**
 * @typedef {Pick<ScoredMove, "score" | "outcome">} Worth
 * @typedef {"winToDraw" | "winToLoss" | "drawToLoss" | "missedWin" | "allowedWin" | "worse"} MistakeKind
 */

/**
 * The expected result, with a draw as half a win. Only a proof makes it 0 or 100.
 * @param {Worth} move
 */
export function percent({ score, outcome }) {
  if (outcome) return PROVED_PERCENT[outcome];
  return Math.min(99, Math.max(1, Math.round(100 / (1 + Math.exp(-score / POINTS_PER_LOGIT)))));
}

/**
 * @param {Worth | undefined} reply
 * @returns {Worth | undefined} Its worth to the side that it answers.
 */
export function reversed(reply) {
  return reply && { score: -reply.score, outcome: reply.outcome && OPPOSITE[reply.outcome] };
}

/**
 * Null if the move lost too little to count. Giving up a proved win, or walking into a proved
 * loss, counts whatever the estimates were.
 * @param {Worth} rival The best of the other moves.
 * @param {Worth} played
 * @returns {MistakeKind | null}
 */
export function kindOfMistake(rival, played) {
  if (played.outcome && played.outcome === rival.outcome) return null;
  if (rival.outcome === "win") {
    if (!played.outcome) return "missedWin";
    return played.outcome === "draw" ? "winToDraw" : "winToLoss";
  }
  if (played.outcome === "loss") return rival.outcome === "draw" ? "drawToLoss" : "allowedWin";
  return percent(rival) - percent(played) < NOTICEABLE ? null : "worse";
}
