// A recorded search as a tree, and how it stood after any number of steps.

/** @import { Mark, SearchStep } from "protocol" */
import { otherMark } from "../../core/variants.js";

/**
 * @typedef {Extract<SearchStep, { step: "leave" }>} Exit
 *
 * @typedef {object} Branch A position in the tree.
 * @property {Branch | null} parent
 * @property {Branch[]} children
 * @property {number | null} cell The move that leads here.
 * @property {string} board
 * @property {Mark} turn
 * @property {number} depth The root's side moves at even depths.
 * @property {number} from The step that enters it, or that cuts it off.
 * @property {number} until The step that leaves it.
 * @property {{ alpha: number, beta: number } | null} window Null if it was cut off.
 * @property {Exit | null} exit
 */

/**
 * @param {string} board The root's.
 * @param {Mark} turn
 * @param {SearchStep[]} steps
 * @returns {Branch[]} For each step, the position that it concerns. The first is the root.
 */
export function growTree(board, turn, steps) {
  /** @type {Branch[]} */
  const path = [];
  return steps.map((step, index) => {
    const top = path[path.length - 1];
    if (step.step === "enter") {
      const branch =
        step.cell == null ? sprout(board, turn, index) : addChild(top, step.cell, index);
      branch.window = step;
      path.push(branch);
      return branch;
    }
    path.pop();
    Object.assign(top, { until: index, exit: step });
    if (step.reason === "cut_off") for (const cell of untried(top)) addChild(top, cell, index);
    return top;
  });
}

/**
 * @param {string} board
 * @param {Mark} turn
 * @param {number} from
 * @returns {Branch}
 */
function sprout(board, turn, from) {
  const unlinked = { parent: null, children: [], cell: null, depth: 0 };
  return { ...unlinked, board, turn, from, until: Infinity, window: null, exit: null };
}

/**
 * @param {Branch} parent
 * @param {number} cell
 * @param {number} from
 */
function addChild(parent, cell, from) {
  const board = parent.board.slice(0, cell) + parent.turn + parent.board.slice(cell + 1);
  const child = {
    ...sprout(board, otherMark(parent.turn), from),
    parent,
    cell,
    depth: parent.depth + 1,
  };
  parent.children.push(child);
  return child;
}

/** @param {Branch} branch */
function untried({ board, children }) {
  const tried = children.map((child) => child.cell);
  return [...board].flatMap((mark, cell) => (mark === "." && !tried.includes(cell) ? cell : []));
}

/**
 * The first child with the best value that has come back by `step`.
 * @param {Branch} branch
 * @param {number} step
 */
export function bestChild(branch, step) {
  const sign = branch.depth % 2 === 0 ? 1 : -1;
  const merit = (/** @type {Branch} */ child) => sign * (child.exit?.value ?? 0);
  const finished = branch.children.filter((child) => child.until <= step);
  return finished.sort((a, b) => merit(b) - merit(a)).at(0);
}

/**
 * What is known of a position's value at `step`: "7", "≥ 0", or nothing yet.
 * @param {Branch} branch
 * @param {number} step
 */
export function valueText(branch, step) {
  if (branch.exit && branch.until <= step) {
    return (
      { exact: "", at_least: "≥", at_most: "≤" }[branch.exit.bound] + signed(branch.exit.value)
    );
  }
  // A child's value that is only a limit on the wrong side says nothing of its parent yet.
  const [sign, useless] = branch.depth % 2 === 0 ? ["≥", "at_most"] : ["≤", "at_least"];
  const exit = bestChild(branch, step)?.exit;
  return exit && exit.bound !== useless ? sign + signed(exit.value) : "";
}

/** @param {number} value */
export function signed(value) {
  return String(value).replace("-", "−");
}
