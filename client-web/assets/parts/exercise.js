// What the lesson and the puzzles share: a board with a task beside it.

/** @import { Board } from "../board/board.js" */
/** @import { Shape } from "../core/variants.js" */
import { lookOf } from "../board/look-of.js";
import { t } from "../i18n/i18n.js";
import { showPage } from "../router/router.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { homeLink, notice } from "../ui/notice.js";

/**
 * Laid out as a room with no players' bars. The caller fills the three parts.
 * @param {string} title
 * @param {Shape} shape
 * @param {Board} board
 */
export function exerciseLayout(title, shape, board) {
  const status = h("div", { class: "status", role: "status" });
  const actions = h("div", { class: "next-steps row" });
  const footer = h("div", { class: "terms" });
  const element = h(
    "div",
    { class: "room exercise", "data-look": lookOf(shape).name },
    h("h1", { class: "visually-hidden" }, title),
    h("div", { class: "stage" }, board.element),
    h("div", { class: "panel" }, h("div", { class: "controls" }, status, actions), footer),
  );
  return { element, status, actions, footer };
}

/** @param {unknown} error */
export function engineFailure(error) {
  console.warn(error);
  const retry = button(t("page.retry"), showPage, { "data-retry": true });
  return notice("h1", t("page.failed"), t("exercise.noEngine"), retry, homeLink());
}
