/** @import { Note } from "./board.js" */
import { t } from "../i18n/i18n.js";
import { svg } from "../ui/dom.js";

/**
 * A frame around a suggested cell, if there is one.
 * @param {number | undefined} cell
 * @returns {Map<number, Note>}
 */
export function hintNotes(cell) {
  const draw = () => svg("rect", { class: "hint", x: 12, y: 12, width: 76, height: 76, rx: 16 });
  return new Map(cell === undefined ? [] : [[cell, { label: t("hint.label"), draw }]]);
}
