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
  /** @type {Mistake[]} */
  const mistakes = [];
  // From the end backwards, since a late position often proves what an earlier search missed.
  /** @type {Worth | undefined} */
  let reply = study.analysisAt(study.moves.length)?.moves[0];
  for (const [ply, cell] of [...study.moves.entries()].reverse()) {
    const moves = study.analysisAt(ply)?.moves ?? [];
    const foreseen = moves.find((move) => move.cell === cell);
    const played = foreseen?.outcome ? foreseen : reversed(reply);
    const rival = moves.find((move) => move.cell !== cell);
    // An estimate that falls after the engine's own choice is no fault of the player's.
    const blameless = moves[0] === foreseen && !played?.outcome;
    const kind = played && rival && !blameless && kindOfMistake(rival, played);
    if (kind)
      mistakes.unshift({ ply, kind, from: percent(rival), to: percent(played), best: rival.cell });
    reply = moves.length > 0 && played?.outcome ? betterOf(played, rival) : moves[0];
  }
  return mistakes;
}

/**
 * @param {Worth | undefined} reply
 * @returns {Worth | undefined} Its worth to the side that it answers.
 */
function reversed(reply) {
  return reply && { score: -reply.score, outcome: reply.outcome && OPPOSITE[reply.outcome] };
}

/**
 * @param {Worth} played
 * @param {Worth | undefined} rival
 */
function betterOf(played, rival) {
  return rival && percent(rival) > percent(played) ? rival : played;
}

/**
 * Null if the move lost too little to count. Giving up a proved win, or walking into a proved
 * loss, counts whatever the estimates were.
 * @param {Worth} rival The best of the other moves.
 * @param {Worth} played
 * @returns {Mistake["kind"] | null}
 */
function kindOfMistake(rival, played) {
  if (played.outcome && played.outcome === rival.outcome) return null;
  if (rival.outcome === "win") {
    if (!played.outcome) return "missedWin";
    return played.outcome === "draw" ? "winToDraw" : "winToLoss";
  }
  if (played.outcome === "loss") return rival.outcome === "draw" ? "drawToLoss" : "allowedWin";
  return percent(rival) - percent(played) < NOTICEABLE ? null : "worse";
}
