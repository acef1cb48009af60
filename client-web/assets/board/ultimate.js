/** @import { Look, Diagram } from "./look.js" */
import { smallBoardOf } from "../core/variants.js";
import { svg } from "../ui/dom.js";
import { CELL, penMark } from "../ui/marks.js";
import { ruledLines } from "./grid.js";

const EDGE = 4;
/** At the left and the bottom, for the coordinates. */
const MARGIN = 34;
const PADDING = 8;
const GAP = 20;
const TILE = 3 * CELL + 2 * PADDING;
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const THREES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const ALL_OPEN = ".........";

/**
 * Nine tiles: those in play are lit, and won ones carry their winner's mark.
 * @returns {Look}
 */
export function ultimateLook() {
  const size = 3 * TILE + 2 * GAP + 2 * EDGE;
  return {
    name: "ultimate",
    width: size + MARGIN,
    height: size + MARGIN,
    crop: `${MARGIN} 0 ${size} ${size}`,
    corner: cellCorner,
    mark: penMark,
    lettering: { x: MARGIN / 2 - 2, y: size + MARGIN / 2 - 2, size: 28 },
    under({ legal = [], turn }) {
      const inPlay = new Set(legal.map(smallBoardOf));
      const lit = `tile in-play ${turn} ${inPlay.size > 1 ? "several" : ""}`;
      return NINE.flatMap((small) => {
        const { x, y } = tileCorner(small);
        const lines = ruledLines({ x: x + PADDING, y: y + PADDING }, 3, 3);
        return [tile(small, inPlay.has(small) ? lit : "tile"), lines];
      });
    },
    over: (diagram, aim) => [
      ...NINE.flatMap((small) => closedTile(small, (diagram.boards ?? ALL_OPEN)[small])),
      ...(aim === null ? [] : destinations(diagram, aim)).map((small) =>
        tile(small, "destination"),
      ),
    ],
    linePoint: (small) => ({
      x: tileCorner(small).x + TILE / 2,
      y: tileCorner(small).y + TILE / 2,
    }),
  };
}

/** @param {number} cell */
function cellCorner(cell) {
  const { x, y } = tileCorner(smallBoardOf(cell));
  const index = indexInSmallBoard(cell);
  return { x: x + PADDING + (index % 3) * CELL, y: y + PADDING + Math.floor(index / 3) * CELL };
}

/**
 * Where in its small board a cell lies, from 0 to 8.
 * @param {number} cell
 */
function indexInSmallBoard(cell) {
  return (Math.floor(cell / 9) % 3) * 3 + (cell % 3);
}

/** @param {number} small */
function tileCorner(small) {
  return {
    x: MARGIN + EDGE + (small % 3) * (TILE + GAP),
    y: EDGE + Math.floor(small / 3) * (TILE + GAP),
  };
}

/**
 * @param {number} small
 * @param {string} className
 */
function tile(small, className) {
  return svg("rect", {
    class: className,
    ...tileCorner(small),
    width: TILE,
    height: TILE,
    rx: 26,
    "data-key": small,
  });
}

/**
 * @param {number} small
 * @param {string} owner
 */
function closedTile(small, owner) {
  if (owner === ".") return [];
  const { x, y } = tileCorner(small);
  const won = owner === "x" || owner === "o";
  const sign = won ? penMark(owner) : svg("path", { class: "drawn", d: "M32 42h36M32 58h36" });
  const transform = `translate(${x} ${y}) scale(${TILE / CELL})`;
  return [
    tile(small, won ? `veil ${owner}` : "veil"),
    svg("g", { class: "owner", transform, "data-key": small }, sign),
  ];
}

/**
 * The small boards that a move at `cell` would send the opponent to. This is only a preview:
 * what may be played always comes from the server.
 * @param {Diagram} diagram
 * @param {number} cell
 */
function destinations({ board, boards, turn }, cell) {
  const here = smallBoardOf(cell);
  const marks = [...board]
    .map((mark, at) => (at === cell ? turn : mark))
    .filter((_, at) => smallBoardOf(at) === here);
  const closesHere =
    !marks.includes(".") || THREES.some((three) => [...three].every((at) => marks[+at] === turn));
  const open = NINE.filter(
    (small) => (boards ?? ALL_OPEN)[small] === "." && !(small === here && closesHere),
  );
  return open.includes(indexInSmallBoard(cell)) ? [indexInSmallBoard(cell)] : open;
}
