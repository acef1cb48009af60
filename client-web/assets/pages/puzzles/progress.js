// What this device remembers of its puzzles. It is read afresh each time, since tabs share it.

import { recall, remember } from "../../core/storage.js";
import { t } from "../../i18n/i18n.js";
import { toast } from "../../ui/feedback.js";

const DAY_MS = 86_400_000;

/**
 * @typedef {object} Progress
 * @property {string[]} solved Puzzles' ids.
 * @property {number} streak New puzzles solved in a row with no miss and no hint.
 * @property {number} best The longest such streak.
 * @property {number} lastDaily The last day, counted in UTC from 1970, whose puzzle was solved that day.
 * @property {number} days How many days in a row ended with that one.
 */

/** @type {Progress} */
const NONE = { solved: [], streak: 0, best: 0, lastDaily: 0, days: 0 };

/** @returns {Progress} Whatever part of it is damaged starts again, and the player is told once. */
export function progress() {
  const text = recall("puzzles");
  if (!text) return NONE;
  const saved = parse(text);
  const isSound = (/** @type {[string, unknown]} */ [key]) =>
    key === "solved"
      ? Array.isArray(saved[key])
      : Number.isSafeInteger(saved[key]) && saved[key] >= 0;
  const damaged = Object.entries(NONE).filter((entry) => !isSound(entry));
  const mended = { ...saved, ...Object.fromEntries(damaged) };
  if (damaged.length > 0) {
    remember("puzzles", JSON.stringify(mended));
    toast(t("puzzle.damaged"));
  }
  return mended;
}

/**
 * @param {string} id
 * @param {{ unaided: boolean, daily: boolean }} how
 */
export function recordSolved(id, { unaided, daily }) {
  const before = progress();
  const isNew = !before.solved.includes(id);
  const streak = before.streak + Number(isNew && unaided);
  const days = daily &&
    before.lastDaily !== today() && { lastDaily: today(), days: daysInARow(before) + 1 };
  save({
    ...before,
    solved: isNew ? [...before.solved, id] : before.solved,
    streak,
    best: Math.max(before.best, streak),
    ...days,
  });
}

/**
 * A miss or a hint ends the streak, unless the puzzle is only being played again.
 * @param {string} id
 */
export function recordSlip(id) {
  const before = progress();
  if (!before.solved.includes(id)) save({ ...before, streak: 0 });
}

/**
 * The run of daily puzzles, which stands until a whole day is missed.
 * @param {Progress} progress
 */
export function daysInARow({ lastDaily, days }) {
  return today() - lastDaily <= 1 ? days : 0;
}

export function today() {
  return Math.floor(Date.now() / DAY_MS);
}

/** @param {Progress} changed */
function save(changed) {
  if (!remember("puzzles", JSON.stringify(changed))) toast(t("progress.unsaved"));
}

/** @param {string} text */
function parse(text) {
  try {
    const saved = JSON.parse(text);
    return saved?.constructor === Object ? saved : {};
  } catch {
    return {};
  }
}
