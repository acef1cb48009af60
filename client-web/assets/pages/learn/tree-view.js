// Drawing the search tree.

/** @import { TreeNode } from "./tree.js" */
import { markName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { svg } from "../../ui/dom.js";
import { penMark } from "../../ui/marks.js";
import { bestChild, valueText } from "./tree.js";

/** In pixels: a board's side, and the room that each takes across and down. */
const SIDE = 42;
const ACROSS = 50;
const DOWN = 94;
const MARGIN = 10;
const LABEL_HEIGHT = 18;
/** A tree with more ends than this is drawn one path at a time. */
const MOST_LEAVES = 60;

/**
 * @typedef {object} Layout
 * @property {Map<TreeNode, number>} columns Where each position that can be seen stands.
 * @property {number} width In columns.
 * @property {boolean} folded
 */

/**
 * @param {TreeNode} root
 * @param {TreeNode} current
 * @returns {Layout}
 */
export function layOut(root, current) {
  /** @type {Map<TreeNode, number>} */
  const columns = new Map();
  let leaves = 0;
  /** @type {(node: TreeNode) => number} */
  const place = (node) => {
    const below = leaves > MOST_LEAVES ? [] : node.children.map(place);
    const column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : leaves++;
    columns.set(node, column);
    return column;
  };
  place(root);
  return leaves > MOST_LEAVES ? fold(root, current) : { columns, width: leaves, folded: false };
}

/**
 * One centred row for the children of each position on the way to `current`.
 * @param {TreeNode} root
 * @param {TreeNode} current
 * @returns {Layout}
 */
function fold(root, current) {
  const width = freeCells(root);
  const columns = new Map([[root, (width - 1) / 2]]);
  for (let /** @type {TreeNode | null} */ node = current; node; node = node.parent) {
    const indent = node.depth / 2;
    for (const [index, child] of node.children.entries()) columns.set(child, indent + index);
  }
  return { columns, width, folded: true };
}

/** @param {TreeNode} node */
function freeCells({ board }) {
  return board.replace(/[xo]/g, "").length;
}

/**
 * @param {TreeNode} root
 * @param {Layout} layout
 * @param {TreeNode} current
 * @param {number} step
 */
export function treePicture(root, { columns, width }, current, step) {
  const corner = (/** @type {TreeNode} */ node) => ({
    x: MARGIN + (columns.get(node) ?? 0) * ACROSS,
    y: MARGIN + node.depth * DOWN,
  });
  const edge = (/** @type {TreeNode} */ node) => {
    if (!node.parent) return null;
    const [from, to] = [corner(node.parent), corner(node)];
    const [top, middle] = [
      from.y + SIDE + LABEL_HEIGHT + 2,
      to.y - (DOWN - SIDE - LABEL_HEIGHT) / 2,
    ];
    return svg("path", {
      class: "edge",
      "data-state": bestChild(node.parent, step) === node ? "best" : stateOf(node, step),
      d: `M${from.x + SIDE / 2} ${top}C${from.x + SIDE / 2} ${middle} ${to.x + SIDE / 2} ${middle} ${to.x + SIDE / 2} ${to.y}`,
    });
  };
  const nodePicture = (/** @type {TreeNode} */ node) => {
    const { x, y } = corner(node);
    const attributes = {
      class: "node",
      "data-key": `${node.from} ${node.cell}`,
      "data-state": stateOf(node, step),
      "data-current": node === current,
      transform: `translate(${x} ${y})`,
    };
    return svg("g", attributes, boardPicture(node), valueLabel(node, step));
  };
  const shown = [...columns.keys()].filter((node) => node.from <= step || node.alphaBeta);
  const size = {
    width: 2 * MARGIN + (width - 1) * ACROSS + SIDE,
    height: 2 * MARGIN + freeCells(root) * DOWN + SIDE + LABEL_HEIGHT,
  };
  return svg(
    "svg",
    { class: "tree", ...size, "aria-hidden": "true" },
    svg("g", {}, shown.map(edge)),
    shown.map(nodePicture),
  );
}

/**
 * Who chooses in each row, and how.
 * @param {TreeNode} root
 */
export function rowLabels(root) {
  const marks = [root.turn, root.children[0].turn];
  const label = (/** @type {number} */ depth) => {
    const y = MARGIN + depth * DOWN + SIDE / 2;
    return [
      svg(
        "text",
        { class: `chooser ${marks[depth % 2]}`, x: 6, y: y - 2 },
        markName(marks[depth % 2]),
      ),
      svg("text", { x: 6, y: y + 13 }, t(depth % 2 === 0 ? "learn.max" : "learn.min")),
    ];
  };
  const depths = [...Array(freeCells(root)).keys()];
  return svg(
    "svg",
    { class: "row-labels", width: 40, height: depths.length * DOWN, "aria-hidden": "true" },
    depths.map(label),
  );
}

/**
 * @param {TreeNode} node
 * @param {number} step
 */
function stateOf({ from, until, alphaBeta, exit }, step) {
  if (step < from) return "ahead";
  if (!alphaBeta) return "cut";
  if (step < until) return "open";
  return exit?.reason === "remembered" ? "remembered" : "done";
}

/** @param {TreeNode} node */
function boardPicture({ board, cell: last }) {
  const third = SIDE / 3;
  const marks = [...board].map((mark, cell) => {
    if (mark !== "x" && mark !== "o") return null;
    const transform = `translate(${(cell % 3) * third} ${Math.floor(cell / 3) * third}) scale(${third / 100})`;
    return svg("g", { class: cell === last ? "newest" : "older", transform }, penMark(mark));
  });
  const lines = [third, 2 * third].map((at) => `M${at} 3V${SIDE - 3}M3 ${at}H${SIDE - 3}`).join("");
  return [
    svg("rect", { class: "frame", width: SIDE, height: SIDE, rx: 6 }),
    svg("path", { class: "lines", d: lines }),
    svg("g", { class: "marks" }, marks),
  ];
}

/**
 * @param {TreeNode} node
 * @param {number} step
 */
function valueLabel(node, step) {
  const state = stateOf(node, step);
  const text = state === "cut" ? "✂︎" : (state === "remembered" ? "↺" : "") + valueText(node, step);
  return svg("text", { class: "value", x: SIDE / 2, y: SIDE + LABEL_HEIGHT - 3 }, text);
}
