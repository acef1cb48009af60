// A finished game's board as it stood after each move.

/** @import { State } from "protocol" */
/** @import { Diagram } from "../board/look.js" */
import { withMark } from "../core/variants.js";
import { position } from "../engine/answers.js";

/**
 * The marks are those of the final board, less the later ones. Only the engine knows when each of
 * Ultimate's small boards closed, so until it answers they stay as they were last shown.
 * @param {State} state
 * @param {() => void} onAnswer
 * @param {AbortSignal} signal
 * @returns {(ply: number) => Diagram}
 */
export function pastBoards(state, onAnswer, signal) {
  const { moves, variant } = state;
  /** By ply; null while asked for. @type {Map<number, State["boards"]>} */
  const known = new Map([[moves.length, state.boards]]);
  let { boards } = state;

  /** @param {number} ply */
  async function ask(ply) {
    known.set(ply, null);
    const answer = await position(variant, moves.slice(0, ply), signal).catch(() => null);
    if (!answer) return void known.delete(ply);
    known.set(ply, answer.boards);
    onAnswer();
  }

  return (ply) => {
    if (state.boards && !known.has(ply)) ask(ply);
    boards = known.get(ply) ?? boards;
    return {
      board: moves.slice(ply).reduce((board, cell) => withMark(board, cell, "."), state.board),
      boards,
      last: moves[ply - 1],
      line: ply === moves.length ? state.result?.line : null,
    };
  };
}
