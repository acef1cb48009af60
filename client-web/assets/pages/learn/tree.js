// A recorded search as a tree, and how it stood after any number of steps.

/** @import { Mark, SearchStep } from "protocol" */
import { otherMark, withMark } from "../../core/variants.js";

/**
 * @typedef {Extract<SearchStep, { step: "leave" }>} Exit
 *
 * @typedef {object} TreeNode A position in the tree.
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {number | null} cell The move that leads here.
 * @property {string} board
 * @property {Mark} turn
 * @property {number} depth The root's side moves at even depths.
 * @property {number} from The step that enters it, or that cuts it off.
 * @property {number} until The step that leaves it.
 * @property {{ alpha: number, beta: number } | null} alphaBeta Null if it was cut off.
 * @property {Exit | null} exit
 */

/**
 * @param {string} board The root's.
 * @param {Mark} turn
 * @param {SearchStep[]} steps
 * @returns {TreeNode[]} For each step, the position that it concerns. The first is the root.
 */
export function growTree(board, turn, steps) {
  /** @type {TreeNode[]} */
  const path = [];
  return steps.map((step, index) => {
    const top = path[path.length - 1];
    if (step.step === "enter") {
      const node =
        step.cell == null ? newNode(board, turn, index) : addChild(top, step.cell, index);
      node.alphaBeta = step;
      path.push(node);
      return node;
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
 * @returns {TreeNode}
 */
function newNode(board, turn, from) {
  const unlinked = { parent: null, children: [], cell: null, depth: 0 };
  return { ...unlinked, board, turn, from, until: Infinity, alphaBeta: null, exit: null };
}

/**
 * @param {TreeNode} parent
 * @param {number} cell
 * @param {number} from
 */
function addChild(parent, cell, from) {
  const board = withMark(parent.board, cell, parent.turn);
  const child = {
    ...newNode(board, otherMark(parent.turn), from),
    parent,
    cell,
    depth: parent.depth + 1,
  };
  parent.children.push(child);
  return child;
}

/** @param {TreeNode} node */
function untried({ board, children }) {
  const tried = children.map((child) => child.cell);
  return [...board].flatMap((mark, cell) => (mark === "." && !tried.includes(cell) ? cell : []));
}

/**
 * The first child with the best value whose search has finished by `step`.
 * @param {TreeNode} node
 * @param {number} step
 */
export function bestChild(node, step) {
  const sign = node.depth % 2 === 0 ? 1 : -1;
  const merit = (/** @type {TreeNode} */ child) => sign * (child.exit?.value ?? 0);
  const finished = node.children.filter((child) => child.until <= step);
  return finished.sort((a, b) => merit(b) - merit(a)).at(0);
}

/**
 * What is known of a position's value at `step`: "7", "≥ 0", or nothing yet.
 * @param {TreeNode} node
 * @param {number} step
 */
export function valueText(node, step) {
  if (node.exit && node.until <= step) {
    return { exact: "", at_least: "≥", at_most: "≤" }[node.exit.bound] + signed(node.exit.value);
  }
  // A maximiser learns nothing from a child worth at most n, nor a minimiser from at least n.
  const [sign, useless] = node.depth % 2 === 0 ? ["≥", "at_most"] : ["≤", "at_least"];
  const exit = bestChild(node, step)?.exit;
  return exit && exit.bound !== useless ? sign + signed(exit.value) : "";
}

/** @param {number} value */
export function signed(value) {
  return String(value).replace("-", "−");
}
