// The puzzles that come with the client. `judge()` and `puzzleHint()` in engine.js play them.

import { Refused } from "../core/refusal.js";

/**
 * @typedef {object} PuzzleSet
 * @property {string} id As in `ultimate-3` or `gomoku-fours-5`.
 * @property {"classic" | "ultimate" | "gomoku"} variant
 * @property {"fours" | "threats" | null} kind How a puzzle of five in a row is won.
 * @property {number} winIn How many moves the solver makes.
 * @property {Puzzle[]} puzzles Emptier boards first.
 */

/**
 * The side to move after `moves` can force a win.
 * @typedef {object} Puzzle
 * @property {string} id It follows from the position, so links and stored progress can hold it.
 * @property {string} moves A move list. `position()` turns it into cells.
 * @property {PuzzleSet} set
 */

/** @typedef {Omit<PuzzleSet, "winIn" | "puzzles"> & { win_in: number, puzzles: string[][] }} Row */

const DAY_MS = 86_400_000;
/** A prime, so that its multiples reach every puzzle before any comes again. */
const DAILY_STRIDE = 7919;

/** @type {Promise<PuzzleSet[]> | null} */
let download = null;

/**
 * Every set, from the easiest of each variant up. Rejects as `offline` if they cannot be loaded.
 * @returns {Promise<PuzzleSet[]>}
 */
export function puzzleSets() {
  download ??= fetch(new URL("../puzzles/puzzles.json", import.meta.url))
    .then((response) => response.json())
    .then(readSets)
    .catch(() => {
      download = null;
      throw new Refused({ code: "offline" });
    });
  return download;
}

/**
 * @param {{ sets: Row[] }} file
 * @returns {PuzzleSet[]}
 */
export function readSets(file) {
  return file.sets.map(({ win_in, puzzles, ...rest }) => {
    /** @type {PuzzleSet} */
    const set = { ...rest, winIn: win_in, puzzles: [] };
    set.puzzles = puzzles.map(([id, moves]) => ({ id, moves, set }));
    return set;
  });
}

/**
 * @param {PuzzleSet[]} sets
 * @param {string} id
 */
export function findPuzzle(sets, id) {
  return sets.flatMap((set) => set.puzzles).find((puzzle) => puzzle.id === id) ?? null;
}

/**
 * The puzzle of a day in UTC, so that it is everyone's at once: a win in 2 to 4 on a large board.
 * @param {PuzzleSet[]} sets
 * @param {number} [nowMs]
 */
export function dailyPuzzle(sets, nowMs = Date.now()) {
  const fitting = sets.filter((set) => set.variant !== "classic" && set.winIn > 1 && set.winIn < 5);
  const puzzles = fitting.flatMap((set) => set.puzzles);
  return puzzles[(Math.abs(Math.floor(nowMs / DAY_MS)) * DAILY_STRIDE) % puzzles.length];
}
