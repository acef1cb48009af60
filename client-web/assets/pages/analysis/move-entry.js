// Typing in a game. The engine reads the text; this file only translates its refusals.

/** @import { Study } from "./study.js" */
import { isRefusal } from "../../core/refusal.js";
import { position } from "../../engine/answers.js";
import { explain } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { textForm } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** Room for any game, yet short enough for an address, should the server have to be asked. */
const LONGEST_QUERY = 7500;
/** The two refusals of a move list, as docs/http.md gives them. */
const NOT_A_CELL = /move \d+ is "(.*)", which is not a cell/;
const ILLEGAL = /move (\d+) is illegal: .*\((\w+)\)$/;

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
  // A full-width character would take nine bytes of the address.
  const query = { variant: study.shape.variant, moves: text.normalize("NFKC") };
  if (String(new URLSearchParams(query)).length > LONGEST_QUERY) return t("analysis.tooLong");
  try {
    const { moves } = await position(query.variant, query.moves);
    study.setLine(moves, moves.length);
  } catch (error) {
    return isRefusal(error, "bad_request") ? translateRefusal(String(error)) : explain(error);
  }
}

/** @param {string} message The engine's, in English. */
function translateRefusal(message) {
  const [, quoted] = NOT_A_CELL.exec(message) ?? [];
  if (quoted) return t("analysis.notACell", { text: quoted.replace(/\\(['"\\])/g, "$1") });
  const [, number, cell] = ILLEGAL.exec(message) ?? [];
  return number ? t("analysis.illegal", { number, cell }) : t("error.bad_request");
}
