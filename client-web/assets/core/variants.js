import {
  COLUMN_LABELS,
  FIRST_TO_MOVE,
  LONGEST_SIDE,
  NAMED_SIZES,
  ROW_LABELS,
  SHORTEST_SIDE,
} from "./engine-facts.js";

/**
 * @typedef {object} Shape A board's kind and size. A `State` or a `Summary` can be passed as one.
 * @property {string} variant
 * @property {number} width
 * @property {number} height
 */

export const NAMED_VARIANTS = /** @type {const} */ (["classic", "ultimate", "gomoku"]);
/** The rules by which Gomoku is played. The first, freestyle, stands for all in `NAMED_VARIANTS`. */
export const FIVE_RULES = /** @type {const} */ (["gomoku", "standard", "swap2", "renju"]);
export const ALL_VARIANTS = [...new Set([...NAMED_VARIANTS, ...FIVE_RULES])];
export { LONGEST_SIDE, SHORTEST_SIDE };
export const [CLASSIC, ULTIMATE] = /** @type {(Shape & { run: number })[]} */ (
  ["classic", "ultimate"].map(shapeOf)
);

/**
 * @param {string} variant
 * @returns {(Shape & { run: number }) | null} With how many in a row win; null if unknown.
 */
export function shapeOf(variant) {
  const sizes =
    NAMED_SIZES.get(variant) ?? /^mnk:(\d+),(\d+),(\d+)$/.exec(variant)?.slice(1).map(Number);
  if (!sizes?.every((size) => size >= SHORTEST_SIDE && size <= LONGEST_SIDE)) return null;
  const [width, height, run] = sizes;
  return run <= Math.max(width, height) ? { variant, width, height, run } : null;
}

/**
 * A cell as players say it: `a1` is at the bottom left.
 * @param {Shape} shape
 * @param {number} cell
 */
export function cellName({ width, height }, cell) {
  return columnName(cell % width) + rowName(height, Math.floor(cell / width));
}

/** @param {number} column */
export function columnName(column) {
  return COLUMN_LABELS[column];
}

/**
 * @param {number} height The board's.
 * @param {number} row From 0 at the top.
 */
export function rowName(height, row) {
  return ROW_LABELS[ROW_LABELS.length - height + row];
}

/**
 * @param {string} board
 * @param {number} cell
 * @returns {import("protocol").Mark | null}
 */
export function markOn(board, cell) {
  const mark = board[cell];
  return mark === "x" || mark === "o" ? mark : null;
}

/**
 * @param {import("protocol").Mark} mark
 * @returns {import("protocol").Mark}
 */
export function otherMark(mark) {
  return mark === "x" ? "o" : "x";
}

/** @param {Shape} shape */
export function emptyBoard({ width, height }) {
  return ".".repeat(width * height);
}

/**
 * The position in which every game begins.
 * @param {Shape} shape
 */
export function startOf(shape) {
  const board = emptyBoard(shape);
  const turn = /** @type {import("protocol").Mark} */ (FIRST_TO_MOVE);
  return { board, turn, legal: [...board].map((_, cell) => cell) };
}

/**
 * @param {string} board
 * @param {number} cell
 * @param {string} mark `.` empties the cell.
 */
export function withMark(board, cell, mark) {
  return board.slice(0, cell) + mark + board.slice(cell + 1);
}

/**
 * Which of Ultimate's nine small boards holds `cell`.
 * @param {number} cell
 */
export function smallBoardOf(cell) {
  return Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);
}

/** @param {Shape} shape */
export function middleCell({ width, height }) {
  return Math.floor(height / 2) * width + Math.floor(width / 2);
}
