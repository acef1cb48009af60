// Choosing among Gomoku's rules.

import { FIVE_RULES } from "../core/variants.js";
import { rulesText } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { h } from "../ui/dom.js";

/** Freestyle is a win for whoever starts, so strangers meet under these. */
export const FAIR_RULES = "swap2";

/**
 * @param {string} chosen
 * @param {(variant: string) => void} onChoose Also called when the chosen one is picked again.
 */
export function fiveRulesChoice(chosen, onChoose) {
  const option = (/** @type {(typeof FIVE_RULES)[number]} */ variant) =>
    h(
      "label",
      { title: rulesText(variant) },
      h("input", {
        type: "radio",
        name: "five-rules",
        checked: variant === chosen,
        onclick: () => onChoose(variant),
      }),
      t(`five.${variant}`),
    );
  return h(
    "fieldset",
    { class: "segments", "aria-label": t("five.label") },
    FIVE_RULES.map(option),
  );
}
