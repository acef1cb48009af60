// The game and the clock that a host picks for everyone.

/** @import { TimeControl } from "protocol" */
import { settings } from "../core/settings.js";
import { ALL_VARIANTS } from "../core/variants.js";
import { clockName, rulesText, variantName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @typedef {{ variant: string, clock?: TimeControl | null }} GroupTerms */

/** Minutes each, and seconds added per move. */
const CLOCKS = [
  [0.5, 1],
  [1, 2],
  [2, 2],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 10],
].map(([minutes, seconds]) => ({ initial_ms: minutes * 60_000, increment_ms: seconds * 1000 }));

/** With a clock, so that a round ends within a lesson. @type {GroupTerms} */
export const USUAL_TERMS = { variant: "classic", clock: CLOCKS[2] };

/**
 * @param {GroupTerms} terms
 * @param {(terms: GroupTerms) => void} onChange
 */
export function termsFields({ variant, clock }, onChange) {
  const variants = [...new Set([...ALL_VARIANTS, settings.value.custom, variant])];
  const chosen = CLOCKS.find((each) => clockName(each) === clockName(clock)) ?? clock ?? null;
  const clocks = [...new Set([null, ...CLOCKS, chosen])];
  return [
    h(
      "div",
      { class: "fields" },
      select(t("home.game"), variants, variant, variantName, (variant) =>
        onChange({ variant, clock }),
      ),
      select(t("home.time"), clocks, chosen, clockName, (clock) => onChange({ variant, clock })),
    ),
    h("p", { class: "small muted" }, rulesText(variant)),
  ];
}
