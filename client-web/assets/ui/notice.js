// What stands in for content that is loading, absent or broken.

/** @import { Child } from "./dom.js" */
import { isTemporary } from "../core/refusal.js";
import { explain } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { markIcon } from "./marks.js";

/**
 * @param {"h1" | "h2"} heading `h1` when the notice is the whole page.
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function notice(heading, title, text, ...actions) {
  return h(
    "div",
    { class: "notice" },
    h("div", { class: "notice-marks" }, markIcon("x"), markIcon("o"), h("span", {})),
    h(heading, {}, title),
    h("p", {}, text),
    h("div", { class: "row" }, ...actions),
  );
}

export function loading() {
  return h(
    "div",
    { class: "loading" },
    h("div", { class: "notice-marks" }, markIcon("x"), markIcon("o")),
    h("p", {}, t("page.loading")),
  );
}

/**
 * @param {"h1" | "h2"} heading
 * @param {unknown} error
 * @param {() => unknown} retry Also called when an outage ends.
 * @param {string} [title]
 */
export function failure(heading, error, retry, title = t("page.failed")) {
  return notice(
    heading,
    title,
    explain(error),
    button(t("page.retry"), retry, { kind: "primary", "data-retry": isTemporary(error) }),
  );
}

export function homeLink() {
  return h("a", { class: "button primary", href: "./" }, t("page.home"));
}
