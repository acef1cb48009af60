// One part of the projector's screen, whose content takes turns if it does not all fit.

/** @import { Child } from "../../ui/dom.js" */
/** @import { Arrangement, Item } from "./arrange.js" */
import { h, patch } from "../../ui/dom.js";
import { arrange } from "./arrange.js";

/** Text sizes in hundredths of the screen's height. The smallest is 18 px on 768. */
const SMALLEST = 2.4;
const LARGEST = 4.4;
/** At this share of its size a long name takes two lines, in the height of one. */
const TWO_LINES = 0.5;

export class Pane {
  element;
  /** How many pages it has. */
  pages = 1;
  #heading = h("h2", {});
  #sheet = h("div", { class: "sheet" });
  #note = h("p", { class: "pane-note" });

  /** @param {string} name Its place in the stylesheet. */
  constructor(name) {
    this.element = h(
      "section",
      { class: `pane ${name}`, hidden: true },
      this.#heading,
      this.#sheet,
      this.#note,
    );
  }

  hide() {
    this.element.hidden = true;
    this.pages = 1;
    patch(this.#sheet);
  }

  /**
   * @template T
   * @param {object} content
   * @param {string} content.title
   * @param {string} [content.note]
   * @param {T[]} content.all
   * @param {Item} content.item
   * @param {number} [content.smallest] In hundredths of the screen's height.
   * @param {number} [content.largest]
   * @param {(shown: T[], arrangement: Arrangement) => Child} content.draw
   * @param {number} turn How often the pages have been turned.
   */
  show({ title, note, all, item, smallest = SMALLEST, largest = LARGEST, draw }, turn) {
    if (all.length === 0) return this.hide();
    const sheet = this.#sheet;
    this.element.hidden = false;
    patch(this.#heading, h("span", { class: "clipped" }, title));
    patch(this.#note, note);
    const unit = Math.min(innerHeight, innerWidth * 0.75) / 100;
    const area = { width: sheet.clientWidth, height: sheet.clientHeight };
    const arrangement = arrange(all.length, item, area, {
      smallest: smallest * unit,
      largest: largest * unit,
    });
    const { pages, perPage, columns, rows, size } = arrangement;
    const page = turn % pages;
    this.pages = pages;
    if (pages > 1)
      this.#heading.append(h("span", { class: "page-number" }, `${page + 1} / ${pages}`));
    sheet.style.fontSize = `${size}px`;
    sheet.style.setProperty("--columns", String(columns));
    sheet.style.setProperty("--rows", String(rows));
    patch(sheet, draw(all.slice(page * perPage, (page + 1) * perPage), arrangement));
    fitNames(sheet);
  }
}

/**
 * Makes each name that is too long smaller, so that it costs the others nothing.
 * @param {HTMLElement} sheet
 */
function fitNames(sheet) {
  const names = /** @type {HTMLElement[]} */ ([...sheet.querySelectorAll(".fitted")]);
  const tooLong = names
    .filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => ({ name, share: (0.97 * name.clientWidth) / name.scrollWidth }));
  for (const { name, share } of tooLong) {
    name.style.fontSize = `${Math.max(share, TWO_LINES)}em`;
    name.toggleAttribute("data-wraps", share < TWO_LINES);
  }
}
