// Typing in a game.

/** @import { Shape } from "../../core/variants.js" */
/** @import { Study } from "./study.js" */
import { get } from "../../core/http.js";
import { isRefusal } from "../../core/refusal.js";
import { cellName } from "../../core/variants.js";
import { explain } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { textForm } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

const QUOTED_LENGTH = 20;

/** @param {Study} study */
export function entryForm(study) {
  const { element } = textForm({
    label: t("analysis.enterLabel"),
    action: t("analysis.show"),
    attributes: { autocapitalize: "off" },
    onSubmit: (text) => enter(study, text),
  });
  return h("details", { class: "entry" }, h("summary", {}, t("analysis.enter")), element);
}

/**
 * @param {Study} study
 * @param {string} text Cells by name or by number.
 * @returns {Promise<string | undefined>} What is wrong with it.
 */
async function enter(study, text) {
  const { shape } = study;
  // "1." before a move is its number in the game, and names may run together, as in "h8i9".
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(^|\s)\d+\.(?!\d)/g, " ");
  const words = plain.replace(/(\d)(?=[a-z]\d)/g, "$1 ").match(/[^\s,;、[\]()"]+/g) ?? [];
  const moves = words.map((word) => cellCalled(shape, word));
  const unknown = words[moves.indexOf(-1)];
  if (unknown) return t("analysis.notACell", { text: unknown.slice(0, QUOTED_LENGTH) });
  try {
    await get("position", { variant: shape.variant, moves: moves.join() });
    study.setLine(moves, moves.length);
  } catch (error) {
    const number = isRefusal(error, "bad_request") && Number(/move (\d+)/.exec(String(error))?.[1]);
    if (!number) return explain(error);
    return t("analysis.illegal", { number, cell: cellName(shape, moves[number - 1]) });
  }
}

/**
 * @param {Shape} shape
 * @param {string} word
 * @returns {number} -1 if there is no such cell.
 */
function cellCalled(shape, word) {
  const cells = [...Array(shape.width * shape.height).keys()];
  return cells.findIndex((cell) => word === cellName(shape, cell) || word === String(cell));
}
