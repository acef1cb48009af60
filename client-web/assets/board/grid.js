/** @import { Shape } from "../core/variants.js" */
/** @import { Look, Point } from "./look.js" */
import { svg } from "../ui/dom.js";
import { CELL, penMark } from "../ui/marks.js";

/** The margin holds the coordinates, so it grows with the longer side to stay as wide on screen. */
const MARGIN_PER_CELL = 7;

/**
 * Pen marks between ruled lines, for small boards.
 * @param {Shape} shape
 * @returns {Look}
 */
export function gridLook({ width: columns, height: rows }) {
  const margin = Math.max(columns, rows) * MARGIN_PER_CELL;
  const [width, height] = [columns * CELL + 2 * margin, rows * CELL + 2 * margin];
  const corner = (/** @type {number} */ cell) => ({
    x: margin + (cell % columns) * CELL,
    y: margin + Math.floor(cell / columns) * CELL,
  });
  const lettering = { x: margin * 0.6, y: height - margin * 0.65, size: margin * 0.55 };
  return {
    name: "grid",
    width,
    height,
    corner,
    mark: penMark,
    lettering,
    under: () => [ruledLines(corner(0), columns, rows)],
  };
}

/**
 * The lines between cells, with none around the edge.
 * @param {Point} corner
 * @param {number} columns
 * @param {number} rows
 */
export function ruledLines({ x, y }, columns, rows) {
  const inset = 8;
  let d = "";
  for (let column = 1; column < columns; column++)
    d += `M${x + column * CELL} ${y + inset}v${rows * CELL - 2 * inset}`;
  for (let row = 1; row < rows; row++)
    d += `M${x + inset} ${y + row * CELL}h${columns * CELL - 2 * inset}`;
  return svg("path", { class: "grid-lines", d });
}
