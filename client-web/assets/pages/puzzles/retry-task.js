// A mistake from a review, as a task. The address has the game, and `retry` the moves before it.

/** @import { Position } from "protocol" */
/** @import { Task } from "./attempt.js" */
import { cellName } from "../../core/variants.js";
import { analyse, position } from "../../engine/answers.js";
import { EngineFailure, puzzleHint } from "../../engine/engine.js";
import { t } from "../../i18n/i18n.js";
import { kindOfMistake, reversed } from "../../parts/move-worth.js";
import { h } from "../../ui/dom.js";
import { byForcedWin } from "./puzzle-task.js";

/** How much of an unproved line is worth showing. */
const UNPROVED_LINE = 3;

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {Promise<Task | null>} Null if the game has no such move.
 */
export async function retryTask(query, signal) {
  const { variant, moves } = await position(
    query.get("variant") ?? "classic",
    query.get("moves") ?? "",
    signal,
  );
  const ply = Number(query.get("retry"));
  const played = moves[ply];
  if (played === undefined) return null;
  const start = await position(variant, moves.slice(0, ply), signal);
  // Without the engine here, the server's analysis judges one move even of a forced win.
  const win = await puzzleHint(variant, start.moves, { signal }).catch((error) => {
    if (!(error instanceof EngineFailure)) throw error;
  });
  const [room, study] = [query.get("room"), query.get("study")];
  const review = new URLSearchParams({
    ...(room ? { room } : { variant }),
    ...(study && { study }),
    moves: moves.join(),
    move: String(ply),
  });
  return {
    title: t("retry.title", { number: ply + 1 }),
    start,
    winIn: win?.moves_left ?? null,
    intro: t("retry.intro", { cell: cellName(start, played) }),
    ...(win ? byForcedWin(variant) : byAnalysis(start, played)),
    ways: (solved) =>
      h(
        "a",
        { class: solved ? "button primary" : "button", href: `analysis?${review}` },
        t("retry.back"),
      ),
    footer: () => null,
  };
}

/**
 * Any move is right that a review would not call a mistake.
 * @param {Position} start
 * @param {number} played The game's move, which is known to be one.
 * @returns {Pick<Task, "judge" | "hint">}
 */
function byAnalysis({ variant, moves }, played) {
  /** @param {AbortSignal} signal */
  async function alternatives(signal) {
    return (await analyse(variant, moves, { signal })).moves.filter(({ cell }) => cell !== played);
  }

  return {
    hint: async (_, signal) => (await alternatives(signal))[0]?.cell,
    async judge(_, cell, signal) {
      const others = await alternatives(signal);
      if (cell === others[0]?.cell) return { verdict: "solved" };
      const after = await position(variant, [...moves, cell], signal);
      const reply = after.turn ? await analyse(variant, after.moves, { signal }) : null;
      const foreseen = others.find((move) => move.cell === cell);
      const worth = foreseen?.outcome ? foreseen : (reversed(reply?.moves[0]) ?? foreseen);
      if (foreseen && worth && !kindOfMistake(others[0], worth)) return { verdict: "solved" };
      const outcome = worth?.outcome === "loss" || worth?.outcome === "draw" ? worth.outcome : null;
      const refutation = reply?.line.slice(0, outcome ? undefined : UNPROVED_LINE) ?? [];
      return { verdict: "wrong", refutation, outcome };
    },
  };
}
