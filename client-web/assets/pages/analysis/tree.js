// A tree of variations. No function here changes one, so an earlier tree is all that undoing needs.

/** @import { Step } from "../../engine/engine.js" */

/**
 * @typedef {{ cell: number, next: Tree }} Branch A move, and what has been tried after it.
 * @typedef {readonly Branch[]} Tree The moves tried in a position. The first is the main line's.
 * @typedef {readonly number[]} Path The moves that lead to a position.
 */

/**
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree} The same one, if it has the path already.
 */
export function withPath(tree, [cell, ...rest]) {
  if (cell === undefined) return tree;
  const old = tree.find((branch) => branch.cell === cell);
  const next = withPath(old?.next ?? [], rest);
  if (!old) return [...tree, { cell, next }];
  return next === old.next ? tree : tree.map((each) => (each === old ? { cell, next } : each));
}

/**
 * Without the path's last move, and all that follows it.
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree}
 */
export function withoutMove(tree, [cell, ...rest]) {
  if (rest.length === 0) return tree.filter((branch) => branch.cell !== cell);
  return tree.map((old) => (old.cell === cell ? { cell, next: withoutMove(old.next, rest) } : old));
}

/**
 * With the path as the start of the main line.
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree}
 */
export function promoted(tree, [cell, ...rest]) {
  const chosen = tree.find((branch) => branch.cell === cell);
  if (!chosen) return tree;
  return [{ cell, next: promoted(chosen.next, rest) }, ...tree.filter((each) => each !== chosen)];
}

/**
 * As much of the path as the tree has, and then the first move at every fork.
 * @param {Tree} tree
 * @param {Path} [path]
 * @returns {number[]}
 */
export function lineThrough(tree, [cell, ...rest] = []) {
  const onPath = tree.find((branch) => branch.cell === cell);
  const branch = onPath ?? tree[0];
  return branch ? [branch.cell, ...lineThrough(branch.next, onPath ? rest : [])] : [];
}

/**
 * How many moves two paths begin with in common.
 * @param {Path} one
 * @param {Path} other
 */
export function sharedMoves(one, other) {
  const fork = one.findIndex((cell, ply) => cell !== other[ply]);
  return fork < 0 ? one.length : fork;
}

/**
 * @param {Tree} tree
 * @param {Step[]} [steps] Those so far.
 */
export function stepsOf(tree, ply = 0, steps = []) {
  for (const { cell, next } of tree) {
    steps.push([ply, cell]);
    stepsOf(next, ply + 1, steps);
  }
  return steps;
}

/**
 * A move that is listed twice for one position becomes one branch.
 * @param {Step[]} steps
 * @returns {Tree}
 */
export function treeOf(steps) {
  /** The moves tried in each position of the line so far. @type {Branch[][]} */
  const line = [[]];
  for (const [ply, cell] of steps) {
    const tried = line[ply];
    if (!tried.some((branch) => branch.cell === cell)) tried.push({ cell, next: [] });
    const next = tried.find((branch) => branch.cell === cell)?.next;
    line.splice(ply + 1, Infinity, /** @type {Branch[]} */ (next));
  }
  return line[0];
}

/**
 * For links and storage: the cells, each variation after its ply, as in `112.98.97.1-113`.
 * @param {Tree} tree
 */
export function textOf(tree) {
  const steps = stepsOf(tree);
  const goesOn = (/** @type {number} */ index) =>
    steps[index][0] === (steps[index - 1]?.[0] ?? -1) + 1;
  return steps.map(([ply, cell], index) => (goesOn(index) ? cell : `${ply}-${cell}`)).join(".");
}

/**
 * The inverse of {@link textOf}. Only the engine can tell whether the moves are legal.
 * @param {string} text
 * @param {number} cellCount
 * @returns {Tree | null} Null if the text is no tree on a board of so many cells.
 */
export function treeIn(text, cellCount) {
  /** @type {Step[]} */
  const steps = [];
  let length = 0;
  for (const word of text ? text.split(".") : []) {
    const [, fork = length, digits] = /^(?:(\d+)-)?(\d+)$/.exec(word) ?? [];
    const [ply, cell] = [Number(fork), Number(digits)];
    if (!(cell < cellCount && ply < cellCount && ply <= length)) return null;
    steps.push([ply, cell]);
    length = ply + 1;
  }
  return treeOf(steps);
}
