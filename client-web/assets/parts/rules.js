// Each game's rules, as pictures with captions. The pictures are fixed examples.

/** @import { Diagram } from "../board/look.js" */
/** @import { Shape } from "../core/variants.js" */
import { exampleBoard, miniBoard } from "../board/mini.js";
import { shapeOf, smallBoardOf } from "../core/variants.js";
import { rulesText, variantName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { DRAWN_BOARD, SENT_TO_CLOSED, WON_GAME } from "./ultimate-examples.js";

const CLASSIC = { variant: "classic", width: 3, height: 3 };
const ULTIMATE = { variant: "ultimate", width: 9, height: 9 };
/** A detail, since stones on the whole board would be specks. */
const GOMOKU = { variant: "gomoku", width: 7, height: 7 };

/** @param {string} variant */
export function openRules(variant) {
  openDialog(
    t("rules.of", { variant: variantName(variant) }),
    rulesList(variant),
    variant === "ultimate" && lessonLink(),
  );
}

/** @param {string} variant */
export function rulesList(variant) {
  return h(
    "ol",
    { class: "rules", tabindex: 0, "aria-label": variantName(variant) },
    rulesOf(variant),
  );
}

export function lessonLink() {
  return h("a", { class: "button primary", href: "lesson" }, icon("play"), t("lesson.start"));
}

/** @param {string} variant */
function rulesOf(variant) {
  if (variant === "classic") return classicRules();
  if (variant === "ultimate") return ultimateRules();
  if (variant === "gomoku") return gomokuRules();
  const shape = shapeOf(variant);
  return shape ? rowRules(shape) : [];
}

function classicRules() {
  return [
    rule(t("rules.turns"), CLASSIC, [4, 0]),
    rule(t("rules.line", { run: 3 }), CLASSIC, [4, 1, 0, 2, 8], { line: [0, 4, 8] }),
    rule(t("rules.full"), CLASSIC, [4, 0, 8, 2, 1, 7, 3, 5, 6], { last: null }),
  ];
}

function gomokuRules() {
  return [
    rule(t("rules.stones"), GOMOKU, [24, 25, 18, 17]),
    rule(t("rules.five"), GOMOKU, [24, 25, 18, 17, 30, 31, 12, 6, 36], {
      line: [12, 18, 24, 30, 36],
    }),
    rule(t("rules.openThree"), GOMOKU, [24, 17, 23, 32, 25]),
  ];
}

function ultimateRules() {
  const lit = (/** @type {(small: number) => boolean} */ isLit) => ({
    turn: /** @type {const} */ ("o"),
    legal: [...Array(81).keys()].filter((cell) => isLit(smallBoardOf(cell))),
  });
  const firstWon = "x........";
  return [
    rule(
      t("rules.sends"),
      ULTIMATE,
      [32],
      lit((small) => small === 2),
    ),
    rule(t("rules.smallBoard"), ULTIMATE, WON_GAME.slice(0, 5), { boards: firstWon }),
    rule(t("rules.closed"), ULTIMATE, SENT_TO_CLOSED, {
      ...lit((small) => small > 0),
      turn: "x",
      boards: firstWon,
    }),
    rule(t("rules.drawnBoard"), ULTIMATE, DRAWN_BOARD, { boards: "....-....", last: null }),
    rule(t("rules.threeBoards"), ULTIMATE, WON_GAME, { boards: "xxx......", line: [0, 1, 2] }),
  ];
}

/**
 * X's line runs along the longer side, with O's marks beside it.
 * @param {Shape & { run: number }} shape
 */
function rowRules(shape) {
  const { width, height, run } = shape;
  const [along, across] = width >= height ? [1, width] : [width, 1];
  const start =
    Math.floor((Math.max(width, height) - run) / 2) * along +
    Math.floor(Math.min(width, height) / 2) * across;
  const line = Array.from({ length: run }, (_, index) => start + index * along);
  const moves = line.flatMap((cell) => [cell, cell - across]).slice(0, -1);
  const isPlain = shape.variant.startsWith("mnk:");
  const aim = isPlain ? t("rules.lineOrMore", { run }) : rulesText(shape.variant);
  return [
    rule(t("rules.turns"), shape, moves.slice(0, 2)),
    rule(`${aim} ${t("rules.full")}`, shape, moves, { line }),
  ];
}

/**
 * @param {string} text
 * @param {Shape} shape
 * @param {number[]} moves
 * @param {Partial<Diagram>} [more]
 */
function rule(text, shape, moves, more) {
  const diagram = { board: exampleBoard(shape, moves), last: moves.at(-1), ...more };
  return h("li", {}, miniBoard(shape, diagram), h("p", {}, text));
}
