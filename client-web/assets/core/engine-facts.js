// Generated from the engine by wasm/tests/variants.rs.

/** Width, height, and how many in a row win. */
export const NAMED_SIZES = new Map([
  ["classic", [3, 3, 3]],
  ["gomoku", [15, 15, 5]],
  ["ultimate", [9, 9, 3]],
  ["standard", [15, 15, 5]],
  ["swap2", [15, 15, 5]],
  ["renju", [15, 15, 5]],
]);
export const SHORTEST_SIDE = 3;
export const LONGEST_SIDE = 15;
/** From the left. A narrower board has the first ones. */
export const COLUMN_LABELS = "abcdefghijklmno";
/** From the top. A lower board has the last ones. */
export const ROW_LABELS = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
/** Who starts every game, on any cell. */
export const FIRST_TO_MOVE = "x";
/** Those in which a game is more than its moves, since it begins with a choice of sides. */
export const WITH_OPENING = ["swap2"];
