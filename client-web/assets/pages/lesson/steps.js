// The lesson's steps. Each sets a task in a real position, and the engine's answer shows if it was done.

/** @import { Position } from "protocol" */
import { DRAWN_BOARD, SENT_TO_CLOSED, WON_GAME } from "../../parts/ultimate-examples.js";

/**
 * @typedef {object} Step
 * @property {"send" | "win" | "closed" | "drawn" | "game"} name Its texts' keys end in this.
 * @property {number[]} moves
 * @property {(after: Position) => boolean} isDone
 * @property {number} [answer] Pointed out after a miss. Without one, any legal move does the task.
 */

/** @type {Step[]} */
export const STEPS = [
  { name: "send", moves: [], isDone: () => true },
  {
    name: "win",
    ...lastMoveOf(WON_GAME.slice(0, 5)),
    isDone: ({ boards }) => Boolean(boards?.includes("x")),
  },
  { name: "closed", moves: SENT_TO_CLOSED, isDone: () => true },
  {
    name: "drawn",
    ...lastMoveOf(DRAWN_BOARD),
    isDone: ({ boards }) => Boolean(boards?.includes("-")),
  },
  { name: "game", ...lastMoveOf(WON_GAME), isDone: ({ result }) => result?.winner === "x" },
];

/** @param {number[]} game */
function lastMoveOf(game) {
  return { moves: game.slice(0, -1), answer: game.at(-1) };
}
