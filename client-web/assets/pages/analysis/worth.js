// A move's worth: as a number, in words, and drawn on its cell.

/** @import { Analysis, ScoredMove } from "protocol" */
/** @import { Note } from "../../board/board.js" */
/** @import { Shape } from "../../core/variants.js" */
import { t } from "../../i18n/i18n.js";
import { percent } from "../../parts/move-worth.js";
import { svg } from "../../ui/dom.js";

/** With more legal moves than this, only the best few are drawn. */
const CROWDED = 36;
const BEST_FEW = 8;

/**
 * @param {Shape} shape
 * @param {Analysis | undefined} analysis
 * @returns {Map<number, Note>}
 */
export function worthNotes(shape, analysis) {
  const moves = analysis?.moves ?? [];
  const hopeful = moves.filter((move, rank) => rank === 0 || move.outcome !== "loss");
  const shown = moves.length > CROWDED ? hopeful.slice(0, BEST_FEW) : moves;
  // Where every move is as good as the next, none should stand out.
  const allEqual =
    moves.length > 1 && moves.every((move) => move.outcome && move.score === moves[0].score);
  return new Map(
    shown.map((move) => {
      // Estimates that tie are a matter of rounding; proofs that tie are equally good.
      const best = move === moves[0] || Boolean(move.outcome && move.score === moves[0].score);
      const { kind, short, label } = worthText(move);
      const content = () => (shape.variant === "classic" ? inWords(move) : inShort(short));
      const draw = () =>
        svg(
          "g",
          {
            class: `worth ${kind}`,
            "data-best": best && !allEqual,
            "data-short": shape.variant !== "classic",
          },
          content(),
        );
      return [move.cell, { label: best ? `${label}, ${t("analysis.best")}` : label, draw }];
    }),
  );
}

/**
 * In a few characters, and in words for a screen reader.
 * @param {ScoredMove} move
 */
export function worthText(move) {
  const kind = move.outcome ?? "open";
  const count = move.plies ?? percent(move);
  const short = t(`analysis.short.${kind}`, { count });
  return { kind, short, label: t(`analysis.worth.${kind}`, { count }) };
}

/** @param {ScoredMove} move */
function inWords({ outcome, plies: toEnd }) {
  const plies = outcome === "draw" ? null : toEnd;
  return [
    svg("rect", { x: 20, y: 28, width: 60, height: 44, rx: 10 }),
    outcome &&
      svg("text", { class: "word", x: 50, y: plies ? 44 : 50 }, t(`analysis.word.${outcome}`)),
    plies != null &&
      svg("text", { class: "distance", x: 50, y: 60 }, t("analysis.in", { count: plies })),
  ];
}

/** @param {string} text */
function inShort(text) {
  return [
    svg("rect", { x: 6, y: 6, width: 88, height: 88, rx: 22 }),
    svg("text", { class: "short", x: 50, y: 50, "data-long": text.length > 2 }, text),
  ];
}
