/** @import { Shape } from "../core/variants.js" */
/** @import { Look, Point } from "./look.js" */
import { svg } from "../ui/dom.js";
import { CELL, penMark } from "../ui/marks.js";

const MARGIN = 16;

/**
 * Pen marks between ruled lines, for small boards.
 * @param {Shape} shape
 * @returns {Look}
 */
export function gridLook({ width: columns, height: rows }) {
  const [width, height] = [columns * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN];
  return {
    name: "grid",
    width,
    height,
    corner: (cell) => ({
      x: MARGIN + (cell % columns) * CELL,
      y: MARGIN + Math.floor(cell / columns) * CELL,
    }),
    mark: penMark,
    under: () => [ruledLines({ x: MARGIN, y: MARGIN }, columns, rows)],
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
