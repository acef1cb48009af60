// Which games are played with stones. It decides how their sides are drawn and what they are called.

/** @import { Shape } from "./variants.js" */
import { settings } from "./settings.js";

/** From this many cells a side, pen marks get too fine to read. */
const CROSSINGS_FROM = 9;

/** @param {Shape} shape */
export function playedOnCrossings({ variant, width, height }) {
  if (variant === "ultimate") return false;
  return variant === "gomoku" || Math.max(width, height) >= CROSSINGS_FROM;
}

/**
 * Whether the sides are Black and White, and not X and O.
 * @param {Shape} [shape]
 */
export function isBlackAndWhite(shape) {
  return shape !== undefined && settings.value.stones && playedOnCrossings(shape);
}
