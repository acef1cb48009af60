// Reviewing a line: what each position is worth, and which moves threw something away.

/** @import { MistakeKind, Worth } from "../../parts/move-worth.js" */
/** @import { Study } from "./study.js" */
import { kindOfMistake, percent, reversed } from "../../parts/move-worth.js";

/**
 * @typedef {object} Mistake
 * @property {number} ply How many moves came before it.
 * @property {MistakeKind} kind
 * @property {number} from The mover's chances before it, in percent.
 * @property {number} to
 *
 * @typedef {object} Review Of the moves analysed so far.
 * @property {Mistake[]} mistakes
 * @property {(Worth | undefined)[]} worths Of each position, to the side to move.
 */

/**
 * @param {Study} study
 * @returns {Review}
 */
export function reviewOf(study) {
  /** @type {Mistake[]} */
  const mistakes = [];
  // From the end backwards, since a late position often proves what an earlier search missed.
  /** @type {Worth | undefined} */
  let reply = study.analysisAt(study.moves.length)?.moves[0];
  const worths = [reply];
  for (const [ply, cell] of [...study.moves.entries()].reverse()) {
    const moves = study.analysisAt(ply)?.moves ?? [];
    const foreseen = moves.find((move) => move.cell === cell);
    const played = foreseen?.outcome ? foreseen : reversed(reply);
    const rival = moves.find((move) => move.cell !== cell);
    // An estimate that falls after the engine's own choice is no fault of the player's.
    const blameless = moves[0] === foreseen && !played?.outcome;
    const kind = played && rival && !blameless && kindOfMistake(rival, played);
    if (kind) mistakes.unshift({ ply, kind, from: percent(rival), to: percent(played) });
    reply = moves.length > 0 && played?.outcome ? betterOf(played, rival) : moves[0];
    worths.unshift(reply);
  }
  return { mistakes, worths };
}

/**
 * @param {Worth} played
 * @param {Worth | undefined} rival
 */
function betterOf(played, rival) {
  return rival && percent(rival) > percent(played) ? rival : played;
}
