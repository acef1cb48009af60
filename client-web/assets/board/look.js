// A look is how one kind of board is drawn. The big board and the small ones share it.

/** @import { Mark } from "protocol" */
/** @import { Shape } from "../core/variants.js" */
import { columnName, rowName } from "../core/variants.js";
import { svg } from "../ui/dom.js";
import { CELL } from "../ui/marks.js";

/**
 * @typedef {object} Diagram What a board shows.
 * @property {string} board `x`, `o` or `.` for each cell.
 * @property {string | null} [boards] Ultimate's small boards.
 * @property {Mark | null} [turn]
 * @property {number[]} [legal] Where `turn` may play.
 * @property {number[] | null} [forbidden] Empty cells that Renju denies to `turn`.
 * @property {number | null} [last] The last move.
 * @property {number[] | null} [line] The winning line, as in a result.
 *
 * @typedef {{ x: number, y: number }} Point
 *
 * @typedef {object} Look
 * @property {string} name Its class in the stylesheet.
 * @property {boolean} [wooden] Whether it is a wooden board, whatever the theme.
 * @property {number} width In the units of which a cell is `CELL`.
 * @property {number} height
 * @property {string} [crop] The `viewBox` of a small picture, if not the whole.
 * @property {(cell: number) => Point} corner A cell's top left.
 * @property {(mark: Mark, number?: number) => SVGElement} mark
 * @property {Point & { size?: number }} lettering The row numbers' x, the column letters' y, and their size.
 * @property {(diagram: Diagram) => SVGElement[]} under Drawn below the marks.
 * @property {(diagram: Diagram, aim: number | null) => SVGElement[]} [over] Drawn above them.
 *   `aim` is the cell that the player is about to choose.
 * @property {(index: number) => Point} [linePoint] The middle of an entry of `line`, if not a cell.
 */

/**
 * Draws `content`, which is in a cell's own units, at that cell.
 * @param {Look} look
 * @param {number} cell
 * @param {string} className
 * @param {SVGElement} content
 */
export function atCell(look, cell, className, content) {
  const { x, y } = look.corner(cell);
  return svg("g", { class: className, transform: `translate(${x} ${y})` }, content);
}

/**
 * The columns' letters along the bottom, and the rows' numbers down the left.
 * @param {Look} look
 * @param {Shape} shape
 */
export function coordinates({ corner, lettering: { x, y, size } }, { width, height }) {
  const letter = (/** @type {number} */ column) =>
    svg("text", { x: corner(column).x + CELL / 2, y }, columnName(column));
  const number = (/** @type {number} */ row) =>
    svg("text", { x, y: corner(row * width).y + CELL / 2 }, rowName(height, row));
  return svg(
    "g",
    { class: "coordinates", "font-size": size },
    [...Array(width).keys()].map(letter),
    [...Array(height).keys()].map(number),
  );
}

/**
 * The look's own foreground, crosses on forbidden points, a highlight on the last move, and the
 * stroke through a winning line.
 * @param {Look} look
 * @param {Diagram} diagram
 * @param {number | null} aim
 */
export function overMarks(look, diagram, aim) {
  const { last, line, board, forbidden } = diagram;
  const highlight = svg("rect", {
    x: 7,
    y: 7,
    width: CELL - 14,
    height: CELL - 14,
    rx: look.name === "stones" ? CELL / 2 : 14,
  });
  return [
    ...(look.over?.(diagram, aim) ?? []),
    ...(forbidden ?? []).map((cell) =>
      atCell(look, cell, "forbidden", svg("path", { d: "M30 30L70 70M70 30L30 70" })),
    ),
    last != null && atCell(look, last, `last-move ${board[last]}`, highlight),
    line && winningStroke(look, line),
  ];
}

/**
 * @param {Look} look
 * @param {number[]} line
 */
function winningStroke(look, line) {
  const middle = (/** @type {number} */ cell) => {
    const { x, y } = look.corner(cell);
    return { x: x + CELL / 2, y: y + CELL / 2 };
  };
  const [from, to] = [Math.min(...line), Math.max(...line)].map(look.linePoint ?? middle);
  // It runs a little past both ends, as a pen would.
  const overshoot = 0.3 / (line.length - 1);
  const [dx, dy] = [(to.x - from.x) * overshoot, (to.y - from.y) * overshoot];
  const d = `M${from.x - dx} ${from.y - dy}L${to.x + dx} ${to.y + dy}`;
  return svg("path", { class: "winning-line", d, pathLength: 1 });
}
