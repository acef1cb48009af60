// Putting together what several searches of one position have found.

/** @import { Analysis } from "protocol" */

/**
 * Whether `one` knows more of the best move than `other` does.
 * @param {Analysis} one
 * @param {Analysis} other
 */
export function outranks(one, other) {
  const [isProved, isOtherProved] = [one, other].map(({ moves }) => Boolean(moves[0].outcome));
  return isProved === isOtherProved ? one.depth > other.depth : isProved;
}

/**
 * A search settles the best move first, and has only glanced at the others until its end. So they
 * keep their worth from the last search that ended.
 * @param {Analysis} known
 * @param {Analysis} soFar
 * @returns {Analysis}
 */
export function deepened(known, soFar) {
  if (!outranks(soFar, known)) return known;
  const [best] = soFar.moves;
  const others = known.moves
    .filter(({ cell }) => cell !== best.cell)
    .map((old) => {
      const proved = [old, ...soFar.moves].find((move) => move.cell === old.cell && move.outcome);
      return proved ?? { ...old, score: Math.min(old.score, best.score) };
    });
  const moves = [best, ...others].sort((a, b) => b.score - a.score);
  const [line, ...other_lines] = moves
    .slice(0, linesOf(known).length)
    .map(({ cell }) => [soFar.line, ...linesOf(known)].find(([first]) => first === cell) ?? [cell]);
  return { ...soFar, best: line[0], moves, line, other_lines };
}

/**
 * The play expected after each of the first few moves, in their order.
 * @param {Analysis} analysis
 */
export function linesOf({ line, other_lines = [] }) {
  return [line, ...other_lines];
}
