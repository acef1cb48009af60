/** @import { Shape } from "../core/variants.js" */
/** @import { Look } from "./look.js" */
import { playedOnCrossings } from "../core/stones.js";
import { gridLook } from "./grid.js";
import { stonesLook } from "./stones.js";
import { ultimateLook } from "./ultimate.js";

/**
 * @param {Shape} shape
 * @returns {Look}
 */
export function lookOf(shape) {
  if (shape.variant === "ultimate") return ultimateLook();
  return playedOnCrossings(shape) ? stonesLook(shape) : gridLook(shape);
}
