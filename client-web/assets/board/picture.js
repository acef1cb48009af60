// A position as a picture file, drawn as the page draws it.

/** @import { Position } from "protocol" */
import { markOn } from "../core/variants.js";
import { h, svg } from "../ui/dom.js";
import { atCell, coordinates, overMarks } from "./look.js";
import { lookOf } from "./look-of.js";

const LONGER_SIDE_PX = 1200;
/** What the stylesheets say of a board's parts. A picture has no stylesheet. */
const PAINT = [
  ...["fill", "fill-opacity", "opacity", "transform"],
  ...["stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-dasharray"],
  ...["font-family", "font-size", "font-weight", "letter-spacing"],
  ...["text-anchor", "dominant-baseline"],
];

/**
 * A PNG with coordinates, and with the order of the moves if they are stones.
 * @param {Position} position
 * @returns {Promise<Blob>}
 */
export async function pictureOf(position) {
  const { width, height } = lookOf(position);
  const scale = LONGER_SIDE_PX / Math.max(width, height);
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const { text, backgrounds } = styled(position, drawing(position, size));
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();

  const canvas = h("canvas", size);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const colour of backgrounds) {
    context.fillStyle = colour;
    context.fillRect(0, 0, size.width, size.height);
  }
  context.drawImage(image, 0, 0);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("no picture was made")))),
  );
}

/**
 * @param {Position} position
 * @param {{ width: number, height: number }} size
 */
function drawing(position, size) {
  const { moves, board, result } = position;
  const look = lookOf(position);
  const diagram = { ...position, legal: [], last: moves.at(-1), line: result?.line };
  const marks = moves.map((cell, ply) => {
    const mark = markOn(board, cell);
    return mark && atCell(look, cell, "cell", look.mark(mark, ply + 1));
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${look.width} ${look.height}`, ...size },
    look.under(diagram),
    coordinates(look, position),
    marks,
    overMarks(look, diagram, null),
  );
}

/**
 * Puts a drawing on a board for a moment, and writes it out with the styles that it gets there.
 * @param {Position} position
 * @param {SVGSVGElement} drawn
 */
function styled(position, drawn) {
  const { name, wooden } = lookOf(position);
  const board = h("div", { class: `board ${name}`, "data-wooden": wooden }, drawn);
  document.body.append(board);
  // Marks fade in, and would be caught unseen.
  for (const animation of drawn.getAnimations({ subtree: true })) animation.finish();
  for (const part of drawn.querySelectorAll("*")) {
    const style = getComputedStyle(part);
    for (const property of PAINT) {
      const value = style.getPropertyValue(property);
      if (property !== "transform" || value !== "none") part.setAttribute(property, value);
    }
  }
  const backgrounds = [document.documentElement, board].map(
    (element) => getComputedStyle(element).backgroundColor,
  );
  board.remove();
  return { text: new XMLSerializer().serializeToString(drawn), backgrounds };
}
