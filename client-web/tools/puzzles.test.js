// How the client reads the puzzles. That they are sound is tested with the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dailyPuzzle, findPuzzle, readSets } from "../assets/engine/puzzles.js";

const file = new URL("../assets/puzzles/puzzles.json", import.meta.url);
const sets = readSets(JSON.parse(readFileSync(file, "utf8")));
const DAY_MS = 86_400_000;

test("an id finds its puzzle and its set", () => {
  for (const set of sets) assert.equal(findPuzzle(sets, set.puzzles.at(-1).id).set, set);
  assert.equal(findPuzzle(sets, "constructor"), null);
});

test("the daily puzzle lasts a day in UTC, and does not come again for months", () => {
  const midnight = Date.UTC(2027, 0, 1);
  assert.equal(dailyPuzzle(sets, midnight), dailyPuzzle(sets, midnight + DAY_MS - 1));
  const days = Array.from({ length: 90 }, (_, day) => dailyPuzzle(sets, midnight + day * DAY_MS));
  assert.equal(new Set(days).size, days.length);
});
