/** @import { Shape } from "../core/variants.js" */
/** @import { Look } from "./look.js" */
import { gridLook } from "./grid.js";
import { stonesLook } from "./stones.js";
import { ultimateLook } from "./ultimate.js";

/** From this many cells a side, pen marks get too fine to read. */
const STONES_FROM = 9;

/**
 * @param {Shape} shape
 * @returns {Look}
 */
export function lookOf(shape) {
  if (shape.variant === "ultimate") return ultimateLook();
  const stones = shape.variant === "gomoku" || Math.max(shape.width, shape.height) >= STONES_FROM;
  return stones ? stonesLook(shape) : gridLook(shape);
}
