// Drawing the search tree.

import { markName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { svg } from "../../ui/dom.js";
/** @import { Branch } from "./tree.js" */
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
 * @property {Map<Branch, number>} columns Where each position that can be seen stands.
 * @property {number} width In columns.
 * @property {boolean} folded
 */

/**
 * @param {Branch} root
 * @param {Branch} current
 * @returns {Layout}
 */
export function layOut(root, current) {
  /** @type {Map<Branch, number>} */
  const columns = new Map();
  let leaves = 0;
  /** @type {(branch: Branch) => number} */
  const place = (branch) => {
    const below = leaves > MOST_LEAVES ? [] : branch.children.map(place);
    const column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : leaves++;
    columns.set(branch, column);
    return column;
  };
  place(root);
  return leaves > MOST_LEAVES ? fold(root, current) : { columns, width: leaves, folded: false };
}

/**
 * One centred row for the children of each position on the way to `current`.
 * @param {Branch} root
 * @param {Branch} current
 * @returns {Layout}
 */
function fold(root, current) {
  const width = freeCells(root);
  const columns = new Map([[root, (width - 1) / 2]]);
  for (let /** @type {Branch | null} */ branch = current; branch; branch = branch.parent) {
    const indent = branch.depth / 2;
    for (const [index, child] of branch.children.entries()) columns.set(child, indent + index);
  }
  return { columns, width, folded: true };
}

/** @param {Branch} branch */
function freeCells({ board }) {
  return board.replace(/[xo]/g, "").length;
}

/**
 * @param {Branch} root
 * @param {Layout} layout
 * @param {Branch} current
 * @param {number} step
 */
export function treePicture(root, { columns, width }, current, step) {
  const corner = (/** @type {Branch} */ branch) => ({
    x: MARGIN + (columns.get(branch) ?? 0) * ACROSS,
    y: MARGIN + branch.depth * DOWN,
  });
  const edge = (/** @type {Branch} */ branch) => {
    if (!branch.parent) return null;
    const [from, to] = [corner(branch.parent), corner(branch)];
    const [top, middle] = [
      from.y + SIDE + LABEL_HEIGHT + 2,
      to.y - (DOWN - SIDE - LABEL_HEIGHT) / 2,
    ];
    return svg("path", {
      class: "edge",
      "data-state": bestChild(branch.parent, step) === branch ? "best" : stateOf(branch, step),
      d: `M${from.x + SIDE / 2} ${top}C${from.x + SIDE / 2} ${middle} ${to.x + SIDE / 2} ${middle} ${to.x + SIDE / 2} ${to.y}`,
    });
  };
  const node = (/** @type {Branch} */ branch) => {
    const { x, y } = corner(branch);
    const attributes = {
      class: "node",
      "data-key": `${branch.from} ${branch.cell}`,
      "data-state": stateOf(branch, step),
      "data-current": branch === current,
      transform: `translate(${x} ${y})`,
    };
    return svg("g", attributes, boardPicture(branch), valueLabel(branch, step));
  };
  const shown = [...columns.keys()].filter((branch) => branch.from <= step || branch.window);
  const size = {
    width: 2 * MARGIN + (width - 1) * ACROSS + SIDE,
    height: 2 * MARGIN + freeCells(root) * DOWN + SIDE + LABEL_HEIGHT,
  };
  return svg(
    "svg",
    { class: "tree", ...size, "aria-hidden": "true" },
    svg("g", {}, shown.map(edge)),
    shown.map(node),
  );
}

/**
 * Who chooses in each row, and how.
 * @param {Branch} root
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
 * @param {Branch} branch
 * @param {number} step
 */
function stateOf({ from, until, window, exit }, step) {
  if (step < from) return "ahead";
  if (!window) return "cut";
  if (step < until) return "open";
  return exit?.reason === "remembered" ? "remembered" : "done";
}

/** @param {Branch} branch */
function boardPicture({ board, cell: last }) {
  const third = SIDE / 3;
  const marks = [...board].map((mark, cell) => {
    if (mark !== "x" && mark !== "o") return null;
    const transform = `translate(${(cell % 3) * third} ${Math.floor(cell / 3) * third}) scale(${third / 100})`;
    return svg("g", { class: cell === last ? "newest" : "older", transform }, penMark(mark));
  });
  const rules = [third, 2 * third].map((at) => `M${at} 3V${SIDE - 3}M3 ${at}H${SIDE - 3}`).join("");
  return [
    svg("rect", { class: "frame", width: SIDE, height: SIDE, rx: 6 }),
    svg("path", { class: "lines", d: rules }),
    svg("g", { class: "marks" }, marks),
  ];
}

/**
 * @param {Branch} branch
 * @param {number} step
 */
function valueLabel(branch, step) {
  const state = stateOf(branch, step);
  const text =
    state === "cut" ? "✂︎" : (state === "remembered" ? "↺" : "") + valueText(branch, step);
  return svg("text", { class: "value", x: SIDE / 2, y: SIDE + LABEL_HEIGHT - 3 }, text);
}
