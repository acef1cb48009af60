// Choosing a game by its picture.

/** @import { Diagram } from "../../board/look.js" */
/** @import { Shape } from "../../core/variants.js" */
import { exampleBoard, miniBoard } from "../../board/mini.js";
import { changeSettings, settings } from "../../core/settings.js";
import {
  CLASSIC,
  FIVE_RULES,
  LONGEST_SIDE,
  NAMED_VARIANTS,
  SHORTEST_SIDE,
  shapeOf,
} from "../../core/variants.js";
import { rulesText } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { FAIR_RULES, fiveRulesChoice } from "../../parts/five-rules.js";
import { select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** Gomoku's picture is a detail, since the whole board would be specks. */
const PICTURES = {
  classic: picture("classic", 3, [4, 1, 0, 8, 6]),
  ultimate: picture("ultimate", 9, [40, 30, 10, 13, 70, 43, 16, 64, 37, 50], {
    boards: "x...o...x",
  }),
  gomoku: picture("gomoku", 5, [12, 13, 8, 7, 16, 11, 4, 17, 20]),
  custom: picture("mnk", 4, [5, 6, 10, 9, 15, 3]),
};

/** The board that the settings name. */
export function chosenShape() {
  return shapeOf(settings.value.variant) ?? CLASSIC;
}

/** The game that quick match seeks: the chosen one, but fair rules for Gomoku until some are picked. */
export function quickVariant() {
  const { variant } = chosenShape();
  return variant === "gomoku" && !settings.value.fiveRules ? FAIR_RULES : variant;
}

export function variantPicker() {
  const shape = chosenShape();
  const { custom, fiveRules } = settings.value;
  const isFive = FIVE_RULES.some((name) => name === shape.variant);
  const named = NAMED_VARIANTS.find((name) => name === shape.variant);
  const chosen = isFive ? "gomoku" : (named ?? "custom");
  const option = (/** @type {keyof typeof PICTURES} */ name) => {
    const variant = name === "custom" ? custom : (name === "gomoku" && fiveRules) || name;
    const onchange = () => changeSettings({ variant });
    return h(
      "label",
      { class: "variant" },
      h("input", { type: "radio", name: "variant", checked: name === chosen, onchange }),
      PICTURES[name](),
      t(`variant.${name}`),
    );
  };
  return [
    h(
      "fieldset",
      { class: "variants", "aria-label": t("home.game") },
      NAMED_VARIANTS.map(option),
      option("custom"),
    ),
    chosen === "custom" && sizeFields(shape),
    isFive &&
      fiveRulesChoice(shape.variant, (variant) => changeSettings({ variant, fiveRules: variant })),
    h("p", { class: "rules-text muted" }, rulesText(shape.variant)),
  ];
}

/** @param {Shape & { run: number }} shape */
function sizeFields(shape) {
  const change = (/** @type {Partial<typeof shape>} */ changes) => {
    const { width, height, run } = { ...shape, ...changes };
    const variant = `mnk:${width},${height},${Math.min(run, Math.max(width, height))}`;
    changeSettings({ variant, custom: variant });
  };
  const upTo = (/** @type {number} */ most) =>
    Array.from({ length: most - SHORTEST_SIDE + 1 }, (_, i) => SHORTEST_SIDE + i);
  return h(
    "div",
    { class: "fields", "data-key": "size" },
    select(t("home.width"), upTo(LONGEST_SIDE), shape.width, String, (width) => change({ width })),
    select(t("home.height"), upTo(LONGEST_SIDE), shape.height, String, (height) =>
      change({ height }),
    ),
    select(t("home.run"), upTo(Math.max(shape.width, shape.height)), shape.run, String, (run) =>
      change({ run }),
    ),
  );
}

/**
 * @param {string} variant
 * @param {number} side
 * @param {number[]} moves
 * @param {Partial<Diagram>} [more]
 */
function picture(variant, side, moves, more) {
  const shape = { variant, width: side, height: side };
  return () => miniBoard(shape, { board: exampleBoard(shape, moves), ...more });
}
