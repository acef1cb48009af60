// Stepping through one recorded search: the buttons, the words and the tree.

/** @import { Position, SearchMethod, SearchTree } from "protocol" */
import { locale, t } from "../../i18n/i18n.js";
import { Replay } from "../../parts/replay.js";
import { listenToReplayKeys, replayControls } from "../../parts/replay-view.js";
import { setQuery } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { narrate } from "./narration.js";
import { growTree, signed } from "./tree.js";
import { layOut, rowLabels, treePicture } from "./tree-view.js";

/** Pixels kept between a node and the edge of the view: enough to clear the rows' labels. */
const VIEW_MARGIN = 44;

/**
 * @param {Position} position
 * @param {SearchMethod} method
 * @param {SearchTree} search
 * @param {number} firstStep
 * @param {AbortSignal} signal
 */
export function stepper(position, method, search, firstStep, signal) {
  const nodeAtStep = growTree(position.board, position.turn ?? "x", search.steps);
  const [root] = nodeAtStep;
  const replay = new Replay(nodeAtStep.length - 1, signal);
  const controls = h("div", { class: "step-controls" });
  const caption = h("p", { class: "caption", role: "status" });
  const canvas = h("div", {
    class: "canvas",
    role: "img",
    tabindex: 0,
    "aria-label": t("learn.tree"),
  });
  const key = h("ul", { class: "key muted" });

  const draw = (/** @type {{ ply: number }} */ { ply: step }) => {
    const node = nodeAtStep[step];
    const layout = layOut(root, node);
    const unfinished = step < node.until ? node : (node.parent ?? root);
    const finish = () => replay.goTo(unfinished.until);
    const atEnd = step === replay.length;
    patch(
      controls,
      replayControls(replay, stepLabels()),
      button(t("learn.skip"), finish, { "aria-disabled": atEnd && "true" }),
    );
    patch(
      caption,
      atEnd && !search.complete ? truncation(search, method) : narrate(node, step, method),
    );
    patch(canvas, rowLabels(root), treePicture(root, layout, node, step));
    patch(key, keyItems(method, layout.folded));
    setQuery({ step: step || null });
    requestAnimationFrame(() => keepInView(canvas));
  };

  replay.goTo(firstStep);
  replay.cursor.watch(draw, signal);
  listenToReplayKeys(replay, signal, ".board");
  return h("div", { class: "stepper card" }, controls, caption, canvas, key);
}

function stepLabels() {
  return {
    label: t("learn.steps"),
    first: t("learn.first"),
    back: t("learn.back"),
    forward: t("learn.forward"),
    last: t("learn.last"),
  };
}

/**
 * @param {SearchTree} search
 * @param {SearchMethod} method
 */
function truncation({ costs, value }, method) {
  const nodes = costs.find((cost) => cost.method === method)?.nodes ?? 0;
  return t("learn.truncated", { nodes: nodes.toLocaleString(locale()), value: signed(value) });
}

/**
 * @param {SearchMethod} method
 * @param {boolean} folded
 */
function keyItems(method, folded) {
  return [
    `━ ${t("learn.key.best")}`,
    method !== "minimax" && `✂︎ ${t("learn.key.cut")}`,
    method === "memory" && `↺ ${t("learn.key.remembered")}`,
    folded && t("learn.folded"),
  ].map((text) => text && h("li", {}, text));
}

/**
 * Scrolls the tree, and never the page, so that the buttons stay under the finger.
 * @param {HTMLElement} canvas
 */
function keepInView(canvas) {
  const frame = canvas.getBoundingClientRect();
  const overhang = (/** @type {number} */ before, /** @type {number} */ after) =>
    Math.min(0, before - VIEW_MARGIN) + Math.max(0, after + VIEW_MARGIN);
  const depth = (/** @type {Element} */ node) => node.getBoundingClientRect().top;
  const path = [...canvas.querySelectorAll('.node[data-state="open"], [data-current]')];
  // From the root down, so that the current position is seen even if its whole path cannot be.
  for (const node of path.sort((a, b) => depth(a) - depth(b))) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    canvas.scrollBy(
      overhang(left - frame.left, right - frame.right),
      overhang(top - frame.top, bottom - frame.bottom),
    );
  }
}
