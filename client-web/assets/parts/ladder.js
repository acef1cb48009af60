// The bots that a game has, from weakest to strongest, and how far the player has climbed.

/** @import { Level, Seat } from "protocol" */
import { LEVELS, STRENGTHS, settings } from "../core/settings.js";
import { recall, remember } from "../core/storage.js";
import { levelName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";

/** @typedef {{ level: Level, strength?: undefined } | { strength: number, level?: undefined }} Bot As `create` names it. */

/**
 * @param {string} variant
 * @returns {Bot[]} 3x3 has too few positions for eight steps, and keeps the four levels.
 */
export function ladderOf(variant) {
  return hasLevels(variant)
    ? LEVELS.map((level) => ({ level }))
    : STRENGTHS.map((strength) => ({ strength }));
}

/**
 * @param {string} variant
 * @returns {Bot}
 */
export function chosenBot(variant) {
  const { level, strength } = settings.value;
  return hasLevels(variant) ? { level } : { strength };
}

/**
 * @param {string} variant
 * @param {Bot | Seat} bot
 * @returns Its place on the ladder, from 0; -1 if it has none.
 */
export function stepOf(variant, bot) {
  if (!hasLevels(variant)) return STRENGTHS.indexOf(bot.strength ?? 0);
  return LEVELS.indexOf(/** @type {Level} */ ("name" in bot ? bot.bot : bot.level));
}

/**
 * @param {string} variant
 * @param {Bot} bot
 */
export function botName(variant, bot) {
  return bot.level
    ? levelName(bot.level, variant)
    : t("level.strength", { strength: bot.strength });
}

/**
 * @param {string} variant
 * @returns The highest step beaten on this device; -1 if none.
 */
export function highestBeaten(variant) {
  const step = Number(recall(`beaten:${variant}`) || Number.NaN);
  return ladderOf(variant)[step] ? step : -1;
}

/**
 * @param {string} variant
 * @param {number} step
 * @returns Whether it will outlast the page.
 */
export function recordBeaten(variant, step) {
  return remember(`beaten:${variant}`, String(step));
}

/** @param {string} variant */
function hasLevels(variant) {
  return variant === "classic" || variant === "mnk:3,3,3";
}
