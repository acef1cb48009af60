/** @import { Shape } from "../core/variants.js" */
/** @import { Diagram } from "./look.js" */
import { emptyBoard, withMark } from "../core/variants.js";
import { svg } from "../ui/dom.js";
import { atCell, overMarks } from "./look.js";
import { lookOf } from "./look-of.js";

/**
 * A picture of a position, as wide as its container. It is hidden from screen readers.
 * @param {Shape} shape
 * @param {Diagram} diagram
 */
export function miniBoard(shape, diagram) {
  const look = lookOf(shape);
  const marks = [...diagram.board].map(
    (mark, cell) => (mark === "x" || mark === "o") && atCell(look, cell, "played", look.mark(mark)),
  );
  return svg(
    "svg",
    {
      class: `mini ${look.name}`,
      "data-wooden": look.wooden,
      viewBox: look.crop ?? `0 0 ${look.width} ${look.height}`,
      "aria-hidden": "true",
    },
    look.under(diagram),
    marks,
    overMarks(look, diagram, null),
  );
}

/**
 * The `board` of an illustration, with the marks placed in turn. Real games' come from the engine.
 * @param {Shape} shape
 * @param {number[]} cells
 */
export function exampleBoard(shape, cells) {
  return cells.reduce(
    (board, cell, index) => withMark(board, cell, "xo"[index % 2]),
    emptyBoard(shape),
  );
}
