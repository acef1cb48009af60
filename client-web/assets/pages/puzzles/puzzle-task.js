// One of the client's puzzles, as a task.

/** @import { Puzzle, PuzzleSet } from "../../engine/puzzles.js" */
/** @import { Task } from "./attempt.js" */
import { judge, position, puzzleHint } from "../../engine/engine.js";
import { dailyPuzzle } from "../../engine/puzzles.js";
import { variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { openRules } from "../../parts/rules.js";
import { iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { progress, recordSlip, recordSolved } from "./progress.js";

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleSet[]} sets
 * @param {AbortSignal} signal
 * @returns {Promise<Task>}
 */
export async function puzzleTask(puzzle, sets, signal) {
  const { id, set } = puzzle;
  const daily = puzzle === dailyPuzzle(sets);
  const place = t("puzzle.place", {
    number: set.puzzles.indexOf(puzzle) + 1,
    total: set.puzzles.length,
  });
  const title = [variantName(set.variant), setName(set), daily ? t("puzzle.daily") : place].join(
    " · ",
  );
  const share = () =>
    openDialog(t("puzzle.link"), linkBox(`puzzles?id=${id}`, t("puzzle.link"), { qr: "button" }));
  return {
    title,
    start: await position(set.variant, puzzle.moves, { signal }),
    winIn: set.winIn,
    intro: t(`puzzle.intro.${set.winIn === 1 ? "once" : (set.kind ?? "any")}`),
    ...byForcedWin(set.variant),
    onSlip: () => recordSlip(id),
    onSolved: (unaided) => recordSolved(id, { unaided, daily: puzzle === dailyPuzzle(sets) }),
    ways(solved) {
      const next = nextPuzzle(puzzle, sets);
      const href = next ? `puzzles?id=${next.id}` : "puzzles";
      return [
        h(
          "a",
          { class: solved ? "button primary" : "button", href },
          t(solved ? "puzzle.next" : "puzzle.skip"),
        ),
        iconButton("rules", t("tool.rules"), () => openRules(set.variant)),
        iconButton("share", t("tool.share"), share),
      ];
    },
    footer: () => [
      h("span", {}, title),
      h("span", { class: "badge" }, t("puzzle.streakNow", { count: progress().streak })),
      h("a", { href: "puzzles" }, t("puzzle.all")),
    ],
  };
}

/**
 * Judging and hints for a position in which the player can force a win.
 * @param {string} variant
 * @returns {Pick<Task, "judge" | "hint">}
 */
export function byForcedWin(variant) {
  return {
    judge: (moves, cell, signal) => judge(variant, moves, cell, { signal }),
    hint: async (moves, signal) => (await puzzleHint(variant, moves, { signal }))?.cell,
  };
}

/** @param {PuzzleSet} set */
export function setName({ kind, winIn }) {
  return t(`puzzle.set.${winIn === 1 ? "any" : (kind ?? "any")}`, { count: winIn });
}

/**
 * The next unsolved one of its set, coming round to those skipped; then those of harder sets.
 * @param {Puzzle} puzzle
 * @param {PuzzleSet[]} sets
 */
function nextPuzzle(puzzle, sets) {
  const { set } = puzzle;
  const at = set.puzzles.indexOf(puzzle);
  const harder = sets.slice(sets.indexOf(set) + 1).filter(({ variant }) => variant === set.variant);
  const order = [
    ...set.puzzles.slice(at + 1),
    ...set.puzzles.slice(0, at),
    ...harder.flatMap(({ puzzles }) => puzzles),
  ];
  const solved = new Set(progress().solved);
  return order.find(({ id }) => !solved.has(id));
}
