/** @import { Shape } from "../core/variants.js" */
/** @import { Position } from "./look.js" */
import { svg } from "../ui/dom.js";
import { atCell, overMarks } from "./look.js";
import { lookOf } from "./look-of.js";

/**
 * A picture of a position, as wide as its container. It is hidden from screen readers.
 * @param {Shape} shape
 * @param {Position} position
 */
export function miniBoard(shape, position) {
  const look = lookOf(shape);
  const marks = [...position.board].map(
    (mark, cell) => (mark === "x" || mark === "o") && atCell(look, cell, "played", look.mark(mark)),
  );
  return svg(
    "svg",
    {
      class: `mini ${look.name}`,
      viewBox: look.crop ?? `0 0 ${look.width} ${look.height}`,
      "aria-hidden": "true",
    },
    look.under(position),
    marks,
    overMarks(look, position, null),
  );
}
