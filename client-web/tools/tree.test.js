// The analysis board's tree of variations, and how its searches add up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deepened } from "../assets/pages/analysis/depth.js";
import {
  lineThrough,
  promoted,
  textOf,
  treeIn,
  withoutMove,
  withPath,
} from "../assets/pages/analysis/tree.js";

const TEXT = "4.0.8.2-2.6.1-1.0-0";
const tree = treeIn(TEXT, 9);

test("moves are added, promoted and deleted, and the old tree stays as it was", () => {
  assert.equal(withPath(tree, [4, 0, 2]), tree);
  assert.equal(textOf(withPath(tree, [4, 1, 5])), "4.0.8.2-2.6.1-1.5.0-0");
  assert.equal(textOf(promoted(tree, [4, 0, 2, 6])), "4.0.2.6.2-8.1-1.0-0");
  assert.equal(textOf(withoutMove(tree, [4, 0])), "4.1.0-0");
  assert.equal(textOf(tree), TEXT);
});

test("a line follows its path as far as it can, and then the main line", () => {
  assert.deepEqual(lineThrough(tree), [4, 0, 8]);
  assert.deepEqual(lineThrough(tree, [4, 0, 2]), [4, 0, 2, 6]);
  assert.deepEqual(lineThrough(tree, [4, 7, 2]), [4, 0, 8]);
});

test("a tree's text merges repeats, and is refused if it is no tree", () => {
  assert.equal(textOf(treeIn("4.0.0-4.1", 9)), "4.0.1-1");
  assert.deepEqual(treeIn("", 9), []);
  for (const text of ["9", "4..0", "4.2-0", "-1", "4.x", "1e0", "0.".repeat(9) + 0])
    assert.equal(treeIn(text, 9), null, text);
});

test("a search under way changes the best move, and spares the others' worth", () => {
  const scored = (...pairs) => pairs.map(([cell, score]) => ({ cell, score }));
  const known = {
    depth: 8,
    moves: scored([1, 90], [2, 50], [3, 10]),
    line: [1, 4],
    other_lines: [[2, 5]],
  };
  const soFar = { depth: 9, moves: scored([3, 70], [2, -400], [1, -500]), line: [3, 6] };
  assert.equal(deepened(known, { ...soFar, depth: 8 }), known);
  assert.deepEqual(deepened(known, soFar), {
    best: 3,
    depth: 9,
    moves: scored([3, 70], [1, 70], [2, 50]),
    line: [3, 6],
    other_lines: [[1, 4]],
  });
});
