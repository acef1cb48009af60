// The two sides' marks, drawn in a cell of CELL by CELL units.

/** @import { Mark } from "protocol" */
/** @import { Shape } from "../core/variants.js" */
import { isBlackAndWhite } from "../core/stones.js";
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
 * A black stone for X, and a white one for O.
 * @param {Mark} mark
 * @param {number} [number] Shown on the stone.
 */
export function stoneMark(mark, number) {
  return svg(
    "g",
    { class: `stone ${mark}`, "data-key": mark },
    svg("circle", { cx: 50, cy: 50, r: 45 }),
    number ? svg("text", { x: 50, y: 50 }, number) : null,
  );
}

/**
 * A mark as a disc in its side's colour: X's is solid and O's is hollow.
 * @param {Mark} mark
 * @param {number} [number] Shown on the disc.
 */
export function discMark(mark, number) {
  return svg(
    "g",
    { class: `disc ${mark}`, "data-key": mark },
    svg("circle", { cx: 50, cy: 50, r: 38 }),
    number
      ? svg("text", { x: 50, y: 50 }, number)
      : mark === "x" && svg("path", { d: "M37 37L63 63M63 37L37 63" }),
  );
}

/**
 * A mark to set beside text.
 * @param {Mark} mark
 * @param {Shape} [shape] The board that it is played on.
 */
export function markIcon(mark, shape) {
  const stone = isBlackAndWhite(shape);
  return svg(
    "svg",
    {
      class: "mark-icon",
      "data-stone": stone,
      viewBox: stone ? "0 0 100 100" : "16 16 68 68",
      "aria-hidden": "true",
    },
    stone ? stoneMark(mark) : penMark(mark),
  );
}
