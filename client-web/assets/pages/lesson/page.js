// `lesson`: Ultimate in a minute, played on the board. `?step=` counts from 1.

/** @import { Position } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { hintNotes } from "../../board/hint-note.js";
import { cellName, ULTIMATE } from "../../core/variants.js";
import { position } from "../../engine/answers.js";
import { t } from "../../i18n/i18n.js";
import { engineFailure, exerciseLayout } from "../../parts/exercise.js";
import { chosenBot } from "../../parts/ladder.js";
import { startGame } from "../../parts/start-game.js";
import { runsHere, setQuery } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { loading } from "../../ui/notice.js";
import { playSound } from "../../ui/sound.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";
import { STEPS } from "./steps.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export async function mount(main, { query, signal }) {
  setTab(t("lesson.title"));
  runsHere.set(true);
  main.append(loading());
  const board = new Board(ULTIMATE, {
    onPlay: (cell) => show(index, cell),
    onRefuse: () => draw(stage === "done" ? stage : "unlit"),
    onSelect: () => draw(stage),
  });
  const { element, status, actions } = exerciseLayout(t("lesson.title"), ULTIMATE, board);
  let index = 0;
  /** @type {"asked" | "unlit" | "missed" | "done"} */
  let stage = "asked";
  /** @type {Position} */
  let shown;

  /**
   * @param {number} wanted The step.
   * @param {number} [cell] A try at its task.
   */
  async function show(wanted, cell) {
    const { moves, isDone } = STEPS[wanted];
    try {
      const found = await position(
        "ultimate",
        cell === undefined ? moves : [...moves, cell],
        signal,
      );
      if (cell !== undefined && !isDone(found)) return draw("missed");
      if (cell !== undefined) playSound(found.result ? "win" : "x");
      [index, shown] = [wanted, found];
      setQuery({ step: index > 0 ? index + 1 : null });
      if (!element.isConnected) main.replaceChildren(element);
      draw(cell === undefined ? "asked" : "done");
    } catch (error) {
      if (!signal.aborted) main.replaceChildren(engineFailure(error));
    }
  }

  /** @param {typeof stage} now */
  function draw(now) {
    stage = now;
    const { name, answer } = STEPS[index];
    board.show({
      ...shown,
      playable: stage !== "done",
      last: shown.moves.at(-1),
      line: shown.result?.line,
      notes: hintNotes(stage === "missed" ? answer : undefined),
    });
    const remark =
      board.selected !== null
        ? t("status.tapAgain", { cell: cellName(ULTIMATE, board.selected) })
        : {
            asked: "",
            done: "",
            unlit: t("status.litBoard"),
            missed: t("lesson.missed", { cell: cellName(ULTIMATE, answer ?? 0) }),
          }[stage];
    patch(
      status,
      h("h2", {}, t("lesson.step", { number: index + 1, total: STEPS.length })),
      h("p", {}, t(`lesson.${stage === "done" ? "done" : "task"}.${name}`)),
      remark && h("p", { class: "remark" }, remark),
    );
    steadily(actions, () => patch(actions, ways()));
  }

  function ways() {
    const go = (/** @type {number} */ step) => async () => {
      await show(step);
      board.focus();
    };
    const play = () =>
      startGame({ opponent: "bot", variant: "ultimate", side: "x", ...chosenBot("ultimate") });
    const isLast = index === STEPS.length - 1;
    return [
      index > 0 &&
        button(t("lesson.back"), go(index - 1), {
          "data-key": "back",
          kind: "quiet",
          icon: "back",
        }),
      stage === "done" &&
        (isLast
          ? button(t("home.bot"), play, { kind: "primary", icon: "bot" })
          : button(t("lesson.next"), go(index + 1), { kind: "primary" })),
    ];
  }

  const linked = Number(query.get("step")) - 1;
  await show(STEPS[linked] ? linked : 0);
}
