// Turns the mouse, touch and the keyboard into aiming at a cell and choosing it.

/** @import { Shape } from "../core/variants.js" */
import { middleCell } from "../core/variants.js";

/** A cell narrower than this is too small to hit reliably with a finger. */
const FINGER_PX = 44;

/**
 * @param {HTMLElement[]} cells
 * @param {Shape} shape
 * @param {object} handlers
 * @param {(cell: number | null) => void} handlers.onAim
 * @param {(cell: number, imprecise: boolean) => void} handlers.onChoose
 */
export function listenToCells(cells, shape, { onAim, onChoose }) {
  // Not every browser says on the click itself what made it.
  let touched = false;
  let tabStop = cells[middleCell(shape)];
  tabStop.tabIndex = 0;

  for (const [cell, element] of cells.entries()) {
    element.onpointerdown = (event) => {
      touched = event.pointerType === "touch";
    };
    element.onpointerenter = (event) => event.pointerType !== "touch" && onAim(cell);
    element.onpointerleave = element.onblur = () => onAim(null);
    element.onclick = () => onChoose(cell, touched && element.offsetWidth < FINGER_PX);
    element.onfocus = () => {
      tabStop.tabIndex = -1;
      tabStop = element;
      tabStop.tabIndex = 0;
      if (element.matches(":focus-visible")) onAim(cell);
    };
    element.onkeydown = (event) => {
      touched = false;
      const target = neighbour(shape, cell, event.key);
      if (target === undefined || event.altKey || event.metaKey || event.defaultPrevented) return;
      event.preventDefault();
      cells[target].focus();
    };
  }
}

/**
 * @param {Shape} shape
 * @param {number} cell
 * @param {string} key
 * @returns {number | undefined} Where `key` leads from `cell`, stopping at the edges.
 */
function neighbour({ width, height }, cell, key) {
  const [row, column] = [Math.floor(cell / width), cell % width];
  return {
    ArrowLeft: column > 0 ? cell - 1 : cell,
    ArrowRight: column < width - 1 ? cell + 1 : cell,
    ArrowUp: row > 0 ? cell - width : cell,
    ArrowDown: row < height - 1 ? cell + width : cell,
    Home: row * width,
    End: row * width + width - 1,
  }[key];
}
