/** @import { Shape } from "../core/variants.js" */
/** @import { Diagram } from "./look.js" */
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
      viewBox: look.crop ?? `0 0 ${look.width} ${look.height}`,
      "aria-hidden": "true",
    },
    look.under(diagram),
    marks,
    overMarks(look, diagram, null),
  );
}
