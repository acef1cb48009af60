// Each step of a search, in words.

/** @import { SearchMethod } from "protocol" */
/** @import { TreeNode } from "./tree.js" */
import { CLASSIC, cellName, otherMark } from "../../core/variants.js";
import { markName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { bestChild, signed, valueText } from "./tree.js";

/**
 * @param {TreeNode} node The position that the step concerns.
 * @param {number} step
 * @param {SearchMethod} method
 */
export function narrate(node, step, method) {
  const [mover, opponent] = [node.turn, otherMark(node.turn)].map((mark) => markName(mark));
  const { exit, alphaBeta, depth } = node;
  if (!exit || step < node.until) {
    if (node.cell === null || !alphaBeta) return t("learn.start", { mark: mover });
    const move = t("learn.try", { mark: opponent, cell: cellName(CLASSIC, node.cell) });
    const limits = t("learn.window", {
      alpha: signed(alphaBeta.alpha),
      beta: signed(alphaBeta.beta),
    });
    return method === "minimax" ? move : `${move} ${limits}`;
  }

  const value = valueText(node, step);
  if (depth === 0) {
    const cell = cellName(CLASSIC, bestChild(node, step)?.cell ?? 0);
    return t("learn.done", { mark: mover, cell, value });
  }
  switch (exit.reason) {
    case "game_over":
      return exit.value === 0
        ? t("learn.drawn")
        : t("learn.won", { mark: opponent, count: depth, value });
    case "cut_off": {
      const count = node.children.filter((child) => !child.alphaBeta).length;
      return t("learn.cut", { mark: opponent, value, count });
    }
    case "remembered":
      return t("learn.remembered", { value });
    default: {
      const takes = t(depth % 2 === 0 ? "learn.takes.max" : "learn.takes.min");
      return t("learn.tried", { mark: mover, takes, value });
    }
  }
}
