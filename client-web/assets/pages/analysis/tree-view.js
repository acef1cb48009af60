// The moves and their variations, and the tools that change them.

/** @import { Shape } from "../../core/variants.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { Branch, Path, Tree } from "./tree.js" */
/** @import { Variations } from "./variations.js" */
import { cellName } from "../../core/variants.js";
import { t } from "../../i18n/i18n.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/feedback.js";
import { tool } from "../../ui/tool.js";
import { sharedMoves } from "./tree.js";

/** A variation shows only so many moves until it is entered, so a large tree is quick to draw. */
const PREVIEW = 3;
/** Variations within more variations than this are set in no further. */
const DEEPEST_INDENT = 4;

/** @typedef {{ variations: Variations, shape: Shape, mistakes: Mistake[] }} Scene */

/** @param {Scene} scene */
export function treeView(scene) {
  return h(
    "div",
    {
      class: "move-tree",
      role: "group",
      tabindex: 0,
      "aria-label": t("replay.moves"),
      "data-empty": t("analysis.noMoves"),
    },
    lineView(scene, scene.variations.tree, [], 0),
  );
}

/**
 * The main line of `tree`, with the variations of each move after it.
 * @param {Scene} scene
 * @param {Tree} tree
 * @param {Path} before
 * @param {number} depth How many variations it lies within.
 * @returns {HTMLElement[]}
 */
function lineView(scene, tree, before, depth) {
  const [main, ...others] = tree;
  if (!main) return [];
  const path = [...before, main.cell];
  return [
    moveButton(scene, path, others.length > 0),
    ...others.map((branch) => variationView(scene, branch, before, depth + 1)),
    ...lineView(scene, main.next, path, depth),
  ];
}

/**
 * @param {Scene} scene
 * @param {Branch} branch
 * @param {Path} before
 * @param {number} depth
 */
function variationView(scene, { cell, next }, before, depth) {
  const path = [...before, cell];
  const isEntered = sharedMoves(path, scene.variations.line) === path.length;
  return h(
    "div",
    {
      class: "variation",
      role: "group",
      "aria-label": t("analysis.variation"),
      "data-key": `${path.length} ${cell}`,
      "data-indented": depth <= DEEPEST_INDENT,
    },
    moveButton(scene, path, true),
    isEntered ? lineView(scene, next, path, depth) : preview(scene, next, path, PREVIEW - 1),
  );
}

/**
 * @param {Scene} scene
 * @param {Tree} tree
 * @param {Path} before
 * @param {number} room For so many moves.
 * @returns {HTMLElement[]}
 */
function preview(scene, tree, before, room) {
  if (tree.length === 0) return [];
  if (room === 0 || tree.length > 1) return [h("span", { class: "muted" }, "…")];
  const path = [...before, tree[0].cell];
  return [moveButton(scene, path, false), ...preview(scene, tree[0].next, path, room - 1)];
}

/**
 * @param {Scene} scene
 * @param {Path} path
 * @param {boolean} isAtFork Tab stops only there: the arrow keys move along a line.
 */
function moveButton({ variations, shape, mistakes }, path, isAtFork) {
  const [number, cell] = [path.length, path[path.length - 1]];
  const isOnLine = sharedMoves(path, variations.line) === number;
  return h(
    "button",
    {
      type: "button",
      class: "move",
      tabindex: isAtFork ? 0 : -1,
      "data-key": `${number} ${cell}`,
      "data-on-line": isOnLine,
      "aria-current": isOnLine && number === variations.ply && "step",
      onclick: () => variations.enter(path),
    },
    h("span", { class: "move-number" }, number),
    " ",
    cellName(shape, cell),
    isOnLine &&
      mistakes.some(({ ply }) => ply === number - 1) &&
      h("b", { class: "mistake-sign", role: "img", "aria-label": t("analysis.mistake") }, "?"),
  );
}

/** @param {Variations} variations */
export function treeTools(variations) {
  const promote = () => {
    variations.promote();
    announce(t("analysis.promoted"));
  };
  // A promise, so that a double click deletes one move and not two.
  const deleteMove = async () => {
    announce(t("analysis.deleted", { number: variations.ply }));
    variations.deleteMove();
  };
  return h(
    "div",
    { class: "tools" },
    tool("promote", t("analysis.promote"), !variations.isOnMainLine && promote),
    tool("close", t("analysis.delete"), variations.ply > 0 && deleteMove),
    tool("undo", t("analysis.undo"), variations.canUndo && (() => variations.undo())),
    tool("redo", t("analysis.redo"), variations.canRedo && (() => variations.redo())),
  );
}

/**
 * Scrolls the moves, and never the page, to the one on show.
 * @param {Element} section
 */
export function revealCurrentMove(section) {
  const [list, move] = [".move-tree", "[aria-current]"].map((name) => section.querySelector(name));
  if (!list) return;
  const frame = list.getBoundingClientRect();
  const box = move?.getBoundingClientRect();
  if (!box) list.scrollTop = 0;
  else if (box.top < frame.top || box.bottom > frame.bottom)
    list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
}

/**
 * @param {Variations} variations
 * @param {AbortSignal} signal
 */
export function listenToUndoKeys(variations, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) variations.redo();
    else variations.undo();
  };
  addEventListener("keydown", onKey, { signal });
}
