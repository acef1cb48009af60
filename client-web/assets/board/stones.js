/** @import { Shape } from "../core/variants.js" */
/** @import { Look } from "./look.js" */
import { isBlackAndWhite } from "../core/stones.js";
import { svg } from "../ui/dom.js";
import { CELL, discMark, stoneMark } from "../ui/marks.js";

/** The coordinates stand in the wide margins, at the left and the bottom. */
const WIDE_MARGIN = 72;
const NARROW_MARGIN = 24;
const GOMOKU_STARS = [48, 56, 112, 168, 176];

/**
 * Stones on the crossings of a lattice with coordinates, for Gomoku and other big boards.
 * @param {Shape} shape
 * @returns {Look}
 */
export function stonesLook(shape) {
  const { width: columns, height: rows } = shape;
  const wooden = isBlackAndWhite(shape);
  const xs = Array.from({ length: columns }, (_, column) => WIDE_MARGIN + (column + 0.5) * CELL);
  const ys = Array.from({ length: rows }, (_, row) => NARROW_MARGIN + (row + 0.5) * CELL);
  const crossing = (/** @type {number} */ cell) => ({
    x: xs[cell % columns],
    y: ys[Math.floor(cell / columns)],
  });
  const corner = (/** @type {number} */ cell) => ({
    x: crossing(cell).x - CELL / 2,
    y: crossing(cell).y - CELL / 2,
  });
  const height = rows * CELL + WIDE_MARGIN + NARROW_MARGIN;
  const lattice = [
    ...xs.map((x) => `M${x} ${ys[0]}V${ys.at(-1)}`),
    ...ys.map((y) => `M${xs[0]} ${y}H${xs.at(-1)}`),
  ];
  const stars = (columns === 15 && rows === 15 ? GOMOKU_STARS : []).map(crossing);

  return {
    name: "stones",
    wooden,
    width: columns * CELL + WIDE_MARGIN + NARROW_MARGIN,
    height,
    crop: `${WIDE_MARGIN} ${NARROW_MARGIN} ${columns * CELL} ${rows * CELL}`,
    corner,
    mark: wooden ? stoneMark : discMark,
    lettering: { x: 42, y: height - 46 },
    under: () => [
      svg("path", { class: "grid-lines", d: lattice.join("") }),
      ...stars.map(({ x, y }) => svg("circle", { class: "star", cx: x, cy: y, r: 9 })),
    ],
    // Guides to the edges, since a finger hides the crossing that it chose.
    over: (_, aim) => {
      if (aim === null) return [];
      const { x, y } = crossing(aim);
      return [
        svg("path", {
          class: "guides",
          d: `M${x} ${ys[0]}V${ys.at(-1)}M${xs[0]} ${y}H${xs.at(-1)}`,
        }),
      ];
    },
  };
}
