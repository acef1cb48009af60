// X and O, drawn in a cell of CELL by CELL units.

/** @import { Mark } from "protocol" */
import { svg } from "./dom.js";

export const CELL = 100;

const STROKES = {
  x: ["M28 28L72 72", "M72 28L28 72"],
  o: ["M50 25a25 25 0 0 0 0 50a25 25 0 0 0 0-50"],
};

/**
 * A mark as pen strokes. Their length is 1, so that one animation draws any of them.
 * @param {Mark} mark
 */
export function penMark(mark) {
  const strokes = STROKES[mark].map((d) => svg("path", { d, pathLength: 1 }));
  return svg("g", { class: `mark ${mark}`, "data-key": mark }, strokes);
}

/**
 * A mark as a stone: X's is solid and O's is hollow.
 * @param {Mark} mark
 * @param {number} [number] Shown on the stone.
 */
export function stoneMark(mark, number) {
  return svg(
    "g",
    { class: `stone ${mark}`, "data-key": mark },
    svg("circle", { cx: 50, cy: 50, r: 38 }),
    number
      ? svg("text", { x: 50, y: 50 }, number)
      : mark === "x" && svg("path", { d: "M37 37L63 63M63 37L37 63" }),
  );
}

/**
 * A mark to set beside text.
 * @param {Mark} mark
 */
export function markIcon(mark) {
  return svg(
    "svg",
    { class: "mark-icon", viewBox: "16 16 68 68", "aria-hidden": "true" },
    penMark(mark),
  );
}
