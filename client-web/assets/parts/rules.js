// Each game's rules, as pictures with captions. The pictures are fixed examples.

/** @import { Diagram } from "../board/look.js" */
/** @import { Shape } from "../core/variants.js" */
import { exampleBoard, miniBoard } from "../board/mini.js";
import { playedOnCrossings } from "../core/stones.js";
import { CLASSIC, shapeOf, smallBoardOf, ULTIMATE } from "../core/variants.js";
import { markName, variantName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { DRAWN_BOARD, SENT_TO_CLOSED, WON_GAME } from "./ultimate-examples.js";

/** A detail, since stones on the whole board would be specks. */
const GOMOKU = { variant: "gomoku", width: 7, height: 7 };
/** On that detail, X is one stone short of six along the middle row. */
const AROUND_A_GAP = [21, 16, 22, 31, 23, 18, 25, 29, 26, 33];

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
  const shape = shapeOf(variant);
  if (!shape) return [];
  const start = rule(turnsText(shape), GOMOKU, [24, 25, 18, 17]);
  if (variant === "gomoku") return [start, fiveRule(t("rules.five")), openThreeTip()];
  if (variant === "standard") return [start, ...standardRules()];
  if (variant === "swap2") return [...swapRules(), ...standardRules()];
  if (variant === "renju") return [start, ...renjuRules()];
  return rowRules(shape);
}

/** @param {Shape} shape */
function turnsText(shape) {
  const key = playedOnCrossings(shape) ? "rules.stones" : "rules.turns";
  return t(key, { mark: markName("x", shape), width: shape.width, height: shape.height });
}

function classicRules() {
  return [
    rule(turnsText(CLASSIC), CLASSIC, [4, 0]),
    rule(t("rules.line", { run: 3 }), CLASSIC, [4, 1, 0, 2, 8], { line: [0, 4, 8] }),
    rule(t("rules.full"), CLASSIC, [4, 0, 8, 2, 1, 7, 3, 5, 6], { last: null }),
  ];
}

/** @param {string} text */
function fiveRule(text) {
  return rule(text, GOMOKU, [24, 25, 18, 17, 30, 31, 12, 6, 36], { line: [12, 18, 24, 30, 36] });
}

function openThreeTip() {
  return rule(t("rules.openThree"), GOMOKU, [24, 17, 23, 32, 25]);
}

function standardRules() {
  return [
    fiveRule(t("rules.exactlyFive")),
    rule(t("rules.overline"), GOMOKU, [...AROUND_A_GAP, 24]),
  ];
}

function swapRules() {
  const opening = [24, 18, 37, 31, 11, 25];
  return [
    rule(t("rules.swapOpen", sideNames()), GOMOKU, opening.slice(0, 3)),
    rule(t("rules.swapChoose"), GOMOKU, opening.slice(0, 5)),
    rule(t("rules.swapPlay", { mark: sideNames().o }), GOMOKU, opening),
  ];
}

function renjuRules() {
  const names = sideNames();
  const mark = names.x;
  const atCentre = { forbidden: [24], last: null };
  return [
    fiveRule(t("rules.renjuFive", names)),
    rule(t("rules.doubleThree", { mark }), GOMOKU, [23, 16, 25, 32, 17, 12, 31, 37], atCentre),
    rule(
      t("rules.doubleFour", { mark }),
      GOMOKU,
      [23, 21, 25, 3, 17, 16, 31, 32, 22, 12, 10, 37],
      atCentre,
    ),
    rule(t("rules.renjuOverline", names), GOMOKU, AROUND_A_GAP, atCentre),
  ];
}

function sideNames() {
  return { x: markName("x", GOMOKU), o: markName("o", GOMOKU) };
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
  const aim = t("rules.lineOrMore", { run });
  return [
    rule(turnsText(shape), shape, moves.slice(0, 2)),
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
