// The arithmetic that fits a group on a projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../assets/pages/group/arrange.js";

const ROW = { width: 15, height: 1.25, heading: 1.25 };
const CARD = { width: 8.6, height: 6.4, grows: true };
const TEXT = { smallest: 18, largest: 34 };

test("any number of items fits, none is left out, and no text is too small", () => {
  for (const [width, height] of [
    [300, 560],
    [680, 500],
    [1880, 720],
  ]) {
    for (const item of [ROW, CARD]) {
      for (let count = 1; count <= 256; count++) {
        const { pages, perPage, columns, rows, size } = arrange(
          count,
          item,
          { width, height },
          TEXT,
        );
        const name = `${count} in ${width} by ${height}`;
        assert.ok(pages * perPage >= count && (pages - 1) * perPage < count, name);
        assert.ok(columns * rows >= perPage, name);
        assert.ok(size >= TEXT.smallest && size <= TEXT.largest, name);
        assert.ok(columns * item.width * size <= width + 0.01, name);
        assert.ok((rows * item.height + (item.heading ?? 0)) * size <= height + 0.01, name);
      }
    }
  }
});

test("two boards stand side by side, and a short list keeps to one column", () => {
  const area = { width: 1400, height: 800 };
  assert.equal(arrange(2, CARD, area, TEXT).columns, 2);
  assert.equal(arrange(6, ROW, area, TEXT).columns, 1);
});
