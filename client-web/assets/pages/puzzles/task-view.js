// A task on the page: its board, what to do, and how the last try went.

import { Board } from "../../board/board.js";
import { hintNotes } from "../../board/hint-note.js";
import { cellName, markOn, otherMark } from "../../core/variants.js";
import { t } from "../../i18n/i18n.js";
import { exerciseLayout } from "../../parts/exercise.js";
/** @import { Stand, Task } from "./attempt.js" */
import { foulText, whoPlays } from "../../parts/move-text.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { toast } from "../../ui/feedback.js";
import { markIcon } from "../../ui/marks.js";
import { playSound } from "../../ui/sound.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";
import { Attempt } from "./attempt.js";

/** So many moves of a refutation are named. The board plays all of it. */
const MOVES_NAMED = 5;

/**
 * @param {Task} task
 * @param {AbortSignal} signal
 */
export function taskView(task, signal) {
  const { start } = task;
  const attempt = new Attempt(task, signal);
  const board = new Board(start, {
    onPlay: (cell) => attempt.play(cell),
    onRefuse(cell) {
      const { phase, shown } = attempt.stand.value;
      if (phase === "asking" && !markOn(shown.board, cell))
        toast(foulText(shown, cell) ?? t("status.litBoard"));
    },
    onSelect: () => draw(attempt.stand.value),
  });
  const { element, status, actions, footer } = exerciseLayout(task.title, start, board);
  let before = attempt.stand.value;

  /** @param {Stand} stand */
  function draw(stand) {
    const { phase, shown, hint } = stand;
    board.show({
      ...shown,
      playable: phase === "asking",
      last: shown.moves.at(-1),
      line: shown.result?.line,
      notes: hintNotes(hint ?? undefined),
    });
    // Beside a verdict, an X would read as "wrong".
    const isOpen = phase === "asking" || phase === "thinking";
    const selected =
      board.selected === null
        ? null
        : t("status.tapAgain", { cell: cellName(start, board.selected) });
    patch(
      status,
      h("h2", {}, isOpen && start.turn && markIcon(start.turn, start), headline(task, stand)),
      h("p", {}, selected ?? detail(task, stand)),
    );
    steadily(actions, () =>
      patch(actions, mainAction(attempt, board), task.ways(phase === "solved")),
    );
    patch(footer, task.footer());
    cue(before, stand);
    before = stand;
  }

  if (!signal.aborted) setTab(task.title);
  attempt.stand.watch(draw, signal);
  return element;
}

/**
 * @param {Attempt} attempt
 * @param {Board} board
 */
function mainAction(attempt, board) {
  const { phase } = attempt.stand.value;
  const again = () => {
    attempt.tryAgain();
    board.focus();
  };
  if (phase === "solved") return null;
  if (phase === "wrong") return button(t("page.retry"), again, { kind: "primary", icon: "undo" });
  return button(t("tool.hint"), () => attempt.askForHint(), {
    icon: "hint",
    "aria-disabled": phase === "thinking" && "true",
  });
}

/**
 * @param {Task} task
 * @param {Stand} stand
 */
function headline({ start, winIn }, { phase, movesLeft }) {
  const mark = whoPlays(start.turn ?? "x", start);
  if (phase === "solved") return t(winIn ? "puzzle.solved" : "retry.solved");
  if (phase === "wrong") return t(winIn ? "puzzle.wrong" : "retry.wrong");
  return movesLeft ? t("puzzle.task", { mark, count: movesLeft }) : t("retry.task", { mark });
}

/**
 * @param {Task} task
 * @param {Stand} stand
 */
function detail({ start, intro, winIn }, { phase, shown, praise, miss, hint, error }) {
  const name = (/** @type {number} */ cell) => cellName(start, cell);
  const opponent = whoPlays(otherMark(start.turn ?? "x"), start);
  const last = name(shown.moves.at(-1) ?? 0);
  if (error) return t("exercise.noEngine");
  if (phase === "thinking") return t("analysis.thinking");
  if (phase === "solved")
    return t(winIn ? "puzzle.solvedText" : "retry.solvedText", { cell: last });
  if (miss) {
    const line =
      miss.refutation.slice(0, MOVES_NAMED).map(name).join(" ") +
      (miss.refutation.length > MOVES_NAMED ? " …" : "");
    const end = t(`puzzle.ends.${miss.outcome ?? (winIn ? "escapes" : "worse")}`, {
      mark: opponent,
    });
    return line
      ? `${t("puzzle.refuted", { cell: name(miss.cell), mark: opponent, line })} ${end}`
      : end;
  }
  if (hint !== undefined)
    return hint === null ? t("puzzle.noHint") : t("hint.try", { cell: name(hint) });
  return praise ? t(`puzzle.praise.${praise}`, { mark: opponent, cell: last }) : (intro ?? "");
}

/**
 * @param {Stand} before
 * @param {Stand} now
 */
function cue(before, { phase, shown }) {
  const placed =
    shown.moves.length > before.shown.moves.length && markOn(shown.board, shown.moves.at(-1) ?? 0);
  if (placed) playSound(placed);
  if (phase !== before.phase && (phase === "solved" || phase === "wrong"))
    playSound(phase === "solved" ? "win" : "loss");
}
