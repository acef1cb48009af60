/** @import { Child } from "../../ui/dom.js" */
import { isTemporary } from "../../core/refusal.js";
import { explain } from "../../i18n/describe.js";
import { h, patch } from "../../ui/dom.js";
import { loading } from "../../ui/notice.js";
import { steadily } from "../../ui/steady.js";

const REFRESH_MS = 3000;

/**
 * A part of the page that keeps itself current. In an outage it keeps what it has, and says so.
 * @param {() => Promise<Child[]>} load
 * @param {AbortSignal} signal
 */
export function live(load, signal) {
  const content = h("div", { class: "admin-part" }, loading());
  const problem = h("p", { class: "warning", role: "status", hidden: true });
  const element = h("div", { class: "stack" }, problem, content);
  let timer = 0;
  let latest = 0;

  async function refresh() {
    clearTimeout(timer);
    const thisLoad = ++latest;
    let trouble = "";
    const children = await load().catch((error) => {
      trouble = explain(error);
      return isTemporary(error) ? null : [];
    });
    if (thisLoad !== latest || signal.aborted) return;
    steadily(element.closest("main") ?? element, () => {
      if (children) patch(content, ...children);
      if (problem.textContent !== trouble) problem.textContent = trouble;
      problem.hidden = !trouble;
    });
    timer = setTimeout(() => document.hidden || refresh(), REFRESH_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  refresh();
  return { element, refresh };
}
