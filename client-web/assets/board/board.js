// The big board. It draws what it is shown and reports the cell that was chosen.

/** @import { Shape } from "../core/variants.js" */
/** @import { Look, Diagram } from "./look.js" */
import { cellName, markOn, smallBoardOf } from "../core/variants.js";
import { markName, variantName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { h, patch, setAttributes, svg } from "../ui/dom.js";
import { CELL } from "../ui/marks.js";
import { ignoreTapsBriefly } from "../ui/steady.js";
import { listenToCells } from "./input.js";
import { atCell, coordinates, overMarks } from "./look.js";
import { lookOf } from "./look-of.js";

/**
 * @typedef {object} Note Something said about one cell, such as a hint or a move's worth.
 * @property {string} label For screen readers.
 * @property {() => SVGElement} draw In a box of 100 by 100.
 *
 * @typedef {object} Extras
 * @property {boolean} [playable] Whether the `legal` cells can be chosen.
 * @property {number | null} [pending] A cell whose mark the server has yet to confirm.
 * @property {number[] | null} [numbered] Moves whose order to show, on boards with stones.
 * @property {Map<number, Note>} [notes]
 *
 * @typedef {Diagram & Extras} BoardView
 *
 * @typedef {object} BoardHandlers
 * @property {(cell: number) => void} [onPlay]
 * @property {(cell: number) => void} [onRefuse] A cell was chosen that cannot be played.
 * @property {() => void} [onSelect] `selected` changed.
 */

export class Board {
  /** As wide as its container allows, and no taller than the CSS variable `--board-size`. */
  element;
  #shape;
  #look;
  #handlers;
  #cells;
  #under;
  #over;
  /** What each cell shows, so that only changed ones are redrawn. @type {string[]} */
  #drawn = [];
  /** @type {BoardView} */
  #view = { board: "" };
  /** @type {number | null} */
  #aim = null;
  /** @type {number | null} */
  #selected = null;

  /**
   * @param {Shape} shape
   * @param {BoardHandlers} [handlers]
   */
  constructor(shape, handlers = {}) {
    const look = lookOf(shape);
    this.#shape = shape;
    this.#look = look;
    this.#handlers = handlers;
    this.#cells = Array.from({ length: shape.width * shape.height }, (_, cell) =>
      cellElement(look, cell),
    );
    this.#under = layer(look);
    this.#over = layer(look);
    const rows = Array.from({ length: shape.height }, (_, row) =>
      h("div", { role: "row" }, this.#cells.slice(row * shape.width, (row + 1) * shape.width)),
    );
    const label = t("board.label", { variant: variantName(shape.variant) });
    const grid = h("div", { role: "grid", "aria-label": label }, rows);
    this.element = h(
      "div",
      { class: `board ${look.name}`, "data-wooden": look.wooden },
      this.#under,
      grid,
      this.#over,
    );
    this.element.style.setProperty("--ratio", String(look.width / look.height));
    ignoreTapsBriefly(this.element);
    listenToCells(this.#cells, shape, {
      onAim: (cell) => {
        this.#aim = cell;
        this.#drawOver();
      },
      onChoose: (cell, imprecise) => this.#choose(cell, imprecise),
    });
  }

  /** The cell that a first touch picked, and that a second will play. */
  get selected() {
    return this.#selected;
  }

  /** @param {BoardView} view */
  show(view) {
    if (view.board !== this.#view.board || !view.playable) this.#selected = null;
    this.#view = view;
    patch(this.#under, this.#look.under(view), coordinates(this.#look, this.#shape));
    for (const cell of this.#cells.keys()) this.#drawCell(cell);
    this.#drawOver();
  }

  focus() {
    this.#cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {number} cell */
  #canPlay(cell) {
    return Boolean(this.#view.playable && this.#view.legal?.includes(cell));
  }

  /**
   * @param {number} cell
   * @param {boolean} imprecise Whether it takes a second touch to be sure.
   */
  #choose(cell, imprecise) {
    const playable = this.#canPlay(cell);
    const selects = playable && imprecise && this.#selected !== cell;
    this.#selected = selects ? cell : null;
    this.#drawOver();
    this.#handlers.onSelect?.();
    if (!playable) this.#handlers.onRefuse?.(cell);
    else if (!selects) this.#handlers.onPlay?.(cell);
  }

  /** @param {number} cell */
  #drawCell(cell) {
    const { board, pending, numbered, notes, line } = this.#view;
    const element = this.#cells[cell];
    const mark = markOn(board, cell);
    setAttributes(element, {
      "data-mark": mark,
      "data-pending": cell === pending,
      "data-outside-line": Boolean(line && !this.#look.linePoint && !line.includes(cell)),
      "data-playable": this.#canPlay(cell),
      "aria-label": cellLabel(this.#shape, this.#view, cell, this.#canPlay(cell)),
    });

    const number = numbered ? numbered.indexOf(cell) + 1 : 0;
    const note = notes?.get(cell);
    const drawn = note ? "" : `${mark}${number}`;
    if (!note && drawn === this.#drawn[cell]) return;
    this.#drawn[cell] = drawn;
    const picture = { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" };
    patch(
      element,
      (mark || note) && svg("svg", picture, mark && this.#look.mark(mark, number), note?.draw()),
    );
  }

  #drawOver() {
    const wanted = this.#selected ?? this.#aim;
    const aim = wanted !== null && this.#canPlay(wanted) ? wanted : null;
    const { turn } = this.#view;
    const className = this.#selected === null ? "ghost" : "ghost selected";
    const ghost = aim !== null && turn && atCell(this.#look, aim, className, this.#look.mark(turn));
    patch(this.#over, overMarks(this.#look, this.#view, aim), ghost);
  }
}

/** @param {Look} look */
function layer({ width, height }) {
  return svg("svg", { class: "layer", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
}

/**
 * @param {Look} look
 * @param {number} cell
 */
function cellElement(look, cell) {
  const element = h("button", {
    type: "button",
    class: "cell",
    role: "gridcell",
    tabindex: -1,
    "data-cell": cell,
  });
  const { x, y } = look.corner(cell);
  Object.assign(element.style, {
    left: `${(100 * x) / look.width}%`,
    top: `${(100 * y) / look.height}%`,
    width: `${(100 * CELL) / look.width}%`,
    height: `${(100 * CELL) / look.height}%`,
  });
  return element;
}

/**
 * Says all that the eye gets from a cell, as in "b2, X, last move".
 * @param {Shape} shape
 * @param {BoardView} view
 * @param {number} cell
 * @param {boolean} playable
 */
function cellLabel(shape, { board, boards, last, notes, forbidden }, cell, playable) {
  const [mark, owner] = [markOn(board, cell), boards?.[smallBoardOf(cell)]];
  const empty = playable ? "playable" : forbidden?.includes(cell) ? "forbidden" : "empty";
  return [
    cellName(shape, cell),
    mark ? markName(mark, shape) : t(`board.${empty}`),
    cell === last && t("board.last"),
    (owner === "x" || owner === "o") && t("board.wonBy", { mark: markName(owner) }),
    owner === "-" && t("board.drawn"),
    notes?.get(cell)?.label,
  ]
    .filter(Boolean)
    .join(", ");
}
