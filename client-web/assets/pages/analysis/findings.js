// What the analysis page says in words: the verdict, the best line, the mistakes, the moves.

import { isTemporary } from "../../core/refusal.js";
import { cellName, otherMark } from "../../core/variants.js";
import { explain, markName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { percent } from "../../parts/move-worth.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
/** @import { Analysis, GameResult, Mark, Position } from "protocol" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Study } from "./study.js" */
import { markIcon } from "../../ui/marks.js";

const LINE_SHOWN = 10;

/**
 * @param {Study} study
 * @param {Position} shown
 * @param {number | null} selected A cell that waits for a second touch.
 */
export function verdictView(study, shown, selected) {
  const { result, turn } = shown;
  const mark = result ? result.winner : turn;
  const name = mark ? markName(mark) : "";
  const ending = mark ? t("result.wins", { name }) : t("result.draw");
  const detail = () => {
    if (study.error) return explain(study.error, { unavailable: "error.engineBusy" });
    if (selected !== null) return t("status.tapAgain", { cell: cellName(study.shape, selected) });
    return turn ? verdictText(study.analysisAt(study.ply), turn) : "";
  };
  return [
    h("h2", {}, mark && markIcon(mark), result ? ending : t("analysis.toMove", { mark: name })),
    h("p", { class: "muted" }, detail()),
    Boolean(study.error) &&
      button(t("page.retry"), () => study.resume(), { "data-retry": isTemporary(study.error) }),
  ];
}

/**
 * @param {Analysis | undefined} analysis
 * @param {Mark} mover
 */
function verdictText(analysis, mover) {
  if (!analysis) return t("analysis.thinking");
  const [best] = analysis.moves;
  const mark = markName(best.outcome === "loss" ? otherMark(mover) : mover);
  if (best.outcome === "draw") return t("analysis.forcedDraw");
  if (best.plies) return t("analysis.forcedWin", { mark, count: best.plies });
  return t("analysis.estimate", { mark, percent: percent(best), depth: analysis.depth });
}

/** @param {Study} study */
export function bestLineView(study) {
  const line = study.analysisAt(study.ply)?.line ?? [];
  const marks = study.marksOf([...study.moves.slice(0, study.ply), ...line]);
  const step = (/** @type {number} */ cell, /** @type {number} */ index) => {
    const onclick = () => study.play(line.slice(0, index + 1));
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "move", onclick },
        moveName(study, marks[study.ply + index], cell),
      ),
    );
  };
  return [
    h("h3", {}, t("analysis.bestLine")),
    h("ol", { class: "chips" }, line.slice(0, LINE_SHOWN).map(step)),
  ];
}

/**
 * @param {Study} study
 * @param {Mistake[]} mistakes
 * @param {GameResult | null | undefined} result How the line ended, if it did.
 * @param {string} [room] The stored game that the study began as.
 */
export function mistakesView(study, mistakes, result, room) {
  const marks = study.marksOf();
  const item = (/** @type {Mistake} */ { ply, kind, from, to, best }) => {
    const [played, better] = [study.moves[ply], best].map((cell) => cellName(study.shape, cell));
    const onclick = () => study.replay.goTo(ply);
    return h(
      "li",
      { "data-key": ply },
      h(
        "button",
        { type: "button", class: "mistake", "aria-current": ply === study.ply && "step", onclick },
        h("b", {}, t(`analysis.mistakeKind.${kind}`, { number: ply + 1, from, to })),
        " ",
        t("analysis.better", {
          mark: marks[ply] ? markName(marks[ply]) : "",
          played,
          best: better,
        }),
      ),
      h("a", { class: "try-again", href: retryLink(study, ply, room) }, t("retry.offer")),
    );
  };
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
function retryLink({ shape, moves }, ply, room) {
  return `puzzles?variant=${shape.variant}&moves=${moves}&retry=${ply}${room ? `&room=${room}` : ""}`;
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
  if (mistakes.some(({ ply }) => study.marksOf()[ply] === loser)) return null;
  return t(result.reason === "line" ? "analysis.lostFromStart" : "analysis.lostOffBoard", {
    mark: markName(loser),
  });
}

/**
 * @param {Study} study
 * @param {Mistake[]} mistakes
 */
export function movesView(study, mistakes) {
  const marks = study.marksOf();
  const item = (/** @type {number} */ cell, /** @type {number} */ ply) => {
    const onclick = () => study.replay.goTo(ply + 1);
    const current = ply + 1 === study.ply && "step";
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "move", tabindex: -1, "aria-current": current, onclick },
        h("span", { class: "move-number" }, ply + 1),
        moveName(study, marks[ply], cell),
        mistakes.some((mistake) => mistake.ply === ply) &&
          h("b", { class: "mistake-sign", role: "img", "aria-label": t("analysis.mistake") }, "?"),
      ),
    );
  };
  return [h("h3", {}, t("replay.moves")), h("ol", { class: "chips" }, study.moves.map(item))];
}

/**
 * @param {Study} study
 * @param {Mark | null} mark
 * @param {number} cell
 */
function moveName(study, mark, cell) {
  return [mark && markIcon(mark), h("span", {}, cellName(study.shape, cell))];
}
