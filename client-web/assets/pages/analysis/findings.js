// What the analysis page says in words: the verdict, the best lines and the mistakes.

import { isTemporary } from "../../core/refusal.js";
import { cellName, otherMark } from "../../core/variants.js";
import { explain } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
/** @import { GameResult, Mark, Position, ScoredMove } from "protocol" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Study } from "./study.js" */
import { whoPlays } from "../../parts/move-text.js";
import { percent } from "../../parts/move-worth.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { markIcon } from "../../ui/marks.js";
import { linesOf } from "./depth.js";
import { worthText } from "./worth.js";

const LINE_SHOWN = 8;

/**
 * @param {Study} study
 * @param {Position} shown
 * @param {number | null} selected A cell that waits for a second touch.
 */
export function verdictView(study, shown, selected) {
  const { result, turn } = shown;
  const mark = result ? result.winner : turn;
  const name = mark ? whoPlays(mark, shown) : "";
  const ending = mark ? t("result.wins", { name }) : t("result.draw");
  const detail = () => {
    if (study.error)
      return explain(study.error, {
        unavailable: "error.engineBusy",
        no_engine: "exercise.noEngine",
      });
    if (selected !== null) return t("status.tapAgain", { cell: cellName(study.shape, selected) });
    return turn ? verdictText(study, turn) : "";
  };
  return [
    h(
      "h2",
      {},
      mark && markIcon(mark, shown),
      result ? ending : t("analysis.toMove", { mark: name }),
    ),
    h("p", { class: "muted" }, detail()),
    Boolean(study.error) &&
      button(t("page.retry"), () => study.resume(), { "data-retry": isTemporary(study.error) }),
  ];
}

/**
 * @param {Study} study
 * @param {Mark} mover
 */
function verdictText(study, mover) {
  const analysis = study.analysisAt(study.ply);
  if (!analysis) return t("analysis.thinking");
  const [best] = analysis.moves;
  const mark = whoPlays(best.outcome === "loss" ? otherMark(mover) : mover, study.shape);
  if (best.outcome === "draw") return t("analysis.forcedDraw");
  if (best.plies) return t("analysis.forcedWin", { mark, count: best.plies });
  return t("analysis.estimate", { mark, percent: percent(best), count: analysis.depth });
}

/**
 * Its height never changes, so that nothing under it moves as findings arrive.
 * @param {Study} study
 */
export function bestLinesView(study) {
  const analysis = study.analysisAt(study.ply);
  const depth = analysis && study.isUnsettled && t("analysis.depth", { depth: analysis.depth });
  const rows =
    analysis && linesOf(analysis).map((line, rank) => lineRow(study, line, analysis.moves[rank]));
  return [
    h(
      "h3",
      {},
      t("analysis.bestLines"),
      depth &&
        h("span", { class: "depth" }, study.isThinking && h("span", { class: "pulse" }), depth),
    ),
    h("ol", { class: "best-lines" }, rows),
  ];
}

/**
 * @param {Study} study
 * @param {number[]} line
 * @param {ScoredMove} first
 */
function lineRow(study, line, first) {
  const { kind, short, label } = worthText(first);
  const step = (/** @type {number} */ cell, /** @type {number} */ index) =>
    h(
      "button",
      {
        type: "button",
        class: "move",
        tabindex: index > 0 && -1,
        onclick: () => study.play(line.slice(0, index + 1)),
      },
      cellName(study.shape, cell),
    );
  return h(
    "li",
    {},
    h(
      "b",
      { class: `line-worth ${kind}`, role: "img", "aria-label": label },
      short,
      kind === "open" && "%",
    ),
    h("div", { class: "line-moves" }, line.slice(0, LINE_SHOWN).map(step)),
  );
}

/**
 * @param {Study} study
 * @param {Mistake[]} mistakes
 * @param {GameResult | null | undefined} result How the line ended, if it did.
 * @param {string} [room] The stored game that the study began as.
 */
export function mistakesView(study, mistakes, result, room) {
  const marks = study.marks();
  const showAnswer = (/** @type {number} */ ply) => {
    study.variations.replay.goTo(ply);
    // On a phone, the board is far above the mistakes.
    scrollTo(0, 0);
  };
  // The better move is not named, since that would give the second try away.
  const item = (/** @type {Mistake} */ { ply, kind, from, to }) =>
    h(
      "li",
      { "data-key": ply },
      h(
        "p",
        { class: "mistake" },
        h("b", {}, t(`analysis.mistakeKind.${kind}`, { number: ply + 1, from, to })),
        " ",
        t("analysis.played", {
          mark: marks[ply] ? whoPlays(marks[ply], study.shape) : "",
          cell: cellName(study.shape, study.moves[ply]),
        }),
      ),
      h("a", { class: "after-mistake", href: retryLink(study, ply, room) }, t("retry.offer")),
      h(
        "button",
        { type: "button", class: "after-mistake", onclick: () => showAnswer(ply) },
        t("analysis.showBetter"),
      ),
    );
  const summary = reviewSummary(study, mistakes, result);
  return [
    h("h3", {}, t("analysis.mistakes")),
    h("ol", {}, mistakes.map(item)),
    summary && h("p", { class: "muted" }, summary),
  ];
}

/**
 * @param {Study} study
 * @param {number} ply
 * @param {string} [room]
 */
function retryLink({ shape, moves, variations }, ply, room) {
  const wayBack = `${room ? `&room=${room}` : ""}${variations.isSaved ? `&study=${variations.id}` : ""}`;
  return `puzzles?variant=${shape.variant}&moves=${moves}&retry=${ply}${wayBack}`;
}

/**
 * What the list of mistakes leaves unsaid. A lost game always gets its cause.
 * @param {Study} study
 * @param {Mistake[]} mistakes
 * @param {GameResult | null | undefined} result
 */
function reviewSummary(study, mistakes, result) {
  const total = study.moves.length;
  // A move is judged by the positions before and after it.
  const done = study.moves.filter(
    (_, ply) => study.isReviewed(ply) && study.isReviewed(ply + 1),
  ).length;
  if (done < total) return t("analysis.reviewing", { done, total });
  if (!result?.winner) return mistakes.length === 0 && t("analysis.noMistakes");
  const loser = otherMark(result.winner);
  if (mistakes.some(({ ply }) => study.marks()[ply] === loser)) return null;
  return t(result.reason === "line" ? "analysis.lostFromStart" : "analysis.lostOffBoard", {
    mark: whoPlays(loser, study.shape),
  });
}
