// The ways to start a game, and their options.

/** @import { Create, Side } from "protocol" */
/** @import { Bot } from "../../parts/ladder.js" */
/** @import { IconName } from "../../ui/icons.js" */
import { changeSettings, SIDES, settings } from "../../core/settings.js";
import { clockName, durationText, markName, variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { botName, chosenBot, highestBeaten, ladderOf, stepOf } from "../../parts/ladder.js";
import { notifyChoice } from "../../parts/notifications.js";
import { findOpponent, startGame } from "../../parts/start-game.js";
import { checkbox, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { chosenShape, quickVariant } from "./variant-picker.js";

const INITIAL_MS = [0, 0.25, 0.5, 1, 2, 3, 5, 10, 15, 30, 60, 180].map(
  (minutes) => minutes * 60_000,
);
const INCREMENT_MS = [0, 1, 2, 3, 5, 10, 30, 60].map((seconds) => seconds * 1000);

/** The game that the settings describe. */
export function chosenGame() {
  const { initialMs, incrementMs, side } = settings.value;
  const clock = initialMs > 0 ? { initial_ms: initialMs, increment_ms: incrementMs } : null;
  const { variant } = chosenShape();
  return { variant, clock, side, ...chosenBot(variant) };
}

export function waysToPlay() {
  const { listed, allowBots } = settings.value;
  const game = chosenGame();
  const { variant, clock } = game;
  const quick = quickVariant();
  const quickText = [quick !== variant && variantName(quick), clock && clockName(clock)]
    .filter(Boolean)
    .join(" · ");
  const start = (/** @type {Create} */ options) => () => startGame({ ...game, ...options });
  return h(
    "div",
    { class: "ways" },
    way("bot", t("home.bot"), botName(variant, chosenBot(variant)), start({ opponent: "bot" })),
    way("link", t("home.friend"), t("home.friendText"), start({ opponent: "friend", listed })),
    way("quick", t("home.quick"), quickText || t("home.quickText"), () =>
      findOpponent({ variant: quick, clock, allow_bots: allowBots }),
    ),
    way("device", t("home.self"), t("home.selfText"), start({ opponent: "self" })),
  );
}

export function mainOptions() {
  const { initialMs } = settings.value;
  const { variant } = chosenShape();
  const ladder = ladderOf(variant);
  const describeBot = (/** @type {Bot} */ bot) => {
    const name = botName(variant, bot);
    return stepOf(variant, bot) === highestBeaten(variant)
      ? t("level.beaten", { level: name })
      : name;
  };
  const describeTime = (/** @type {number} */ ms) => (ms ? durationText(ms) : t("time.untimed"));
  return [
    select(
      t("home.level"),
      ladder,
      ladder[stepOf(variant, chosenBot(variant))],
      describeBot,
      changeSettings,
    ),
    select(t("home.time"), INITIAL_MS, initialMs, describeTime, (initialMs) =>
      changeSettings({ initialMs }),
    ),
  ];
}

export function moreOptions() {
  const { side, initialMs, incrementMs, listed, allowBots } = settings.value;
  return [
    h(
      "div",
      { class: "fields" },
      select(t("home.side"), SIDES, side, sideName, (side) => changeSettings({ side })),
      initialMs > 0 &&
        select(t("home.increment"), INCREMENT_MS, incrementMs, durationText, (incrementMs) =>
          changeSettings({ incrementMs }),
        ),
    ),
    checkbox(t("home.listed"), listed, (listed) => changeSettings({ listed })),
    checkbox(t("home.allowBots"), allowBots, (allowBots) => changeSettings({ allowBots })),
    notifyChoice(),
  ];
}

/** @param {Side} side */
function sideName(side) {
  const shape = chosenShape();
  if (side === "random") return t("side.random");
  // In Swap2 a seat decides who opens, and the colours are chosen later.
  if (shape.variant === "swap2") return t(side === "x" ? "side.opens" : "side.chooses");
  return t(`side.${side}`, { mark: markName(side, shape) });
}

/**
 * @param {IconName} picture
 * @param {string} title
 * @param {string} text
 * @param {() => unknown} onclick
 */
function way(picture, title, text, onclick) {
  return h(
    "button",
    { type: "button", class: "way", onclick },
    icon(picture),
    h("strong", {}, title),
    h("span", {}, text),
  );
}
