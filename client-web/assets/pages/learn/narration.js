// Each step of a search, in words.

/** @import { SearchMethod } from "protocol" */
/** @import { Branch } from "./tree.js" */
import { cellName, otherMark } from "../../core/variants.js";
import { markName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { bestChild, signed, valueText } from "./tree.js";

export const CLASSIC = { variant: "classic", width: 3, height: 3 };

/**
 * @param {Branch} branch The position that the step concerns.
 * @param {number} step
 * @param {SearchMethod} method
 */
export function narrate(branch, step, method) {
  const [mover, waiter] = [branch.turn, otherMark(branch.turn)].map(markName);
  const { exit, window, depth } = branch;
  if (!exit || step < branch.until) {
    if (branch.cell === null || !window) return t("learn.start", { mark: mover });
    const move = t("learn.try", { mark: waiter, cell: cellName(CLASSIC, branch.cell) });
    const limits = t("learn.window", { alpha: signed(window.alpha), beta: signed(window.beta) });
    return method === "minimax" ? move : `${move} ${limits}`;
  }

  const value = valueText(branch, step);
  if (depth === 0) {
    const cell = cellName(CLASSIC, bestChild(branch, step)?.cell ?? 0);
    return t("learn.done", { mark: mover, cell, value });
  }
  switch (exit.reason) {
    case "game_over":
      return exit.value === 0
        ? t("learn.drawn")
        : t("learn.won", { mark: waiter, count: depth, value });
    case "cut_off": {
      const count = branch.children.filter((child) => !child.window).length;
      return t("learn.cut", { mark: waiter, value, count });
    }
    case "remembered":
      return t("learn.remembered", { value });
    default: {
      const takes = t(depth % 2 === 0 ? "learn.takes.max" : "learn.takes.min");
      return t("learn.tried", { mark: mover, takes, value });
    }
  }
}
