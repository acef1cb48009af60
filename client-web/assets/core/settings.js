// The player's choices, kept between visits and shared between tabs.

/** @import { Level, Side } from "protocol" */
import { Observable } from "./observable.js";
import { onChangeInAnotherTab, recall, remember } from "./storage.js";
import { FIVE_RULES } from "./variants.js";

/** @type {Level[]} */
export const LEVELS = ["easy", "medium", "hard", "expert"];
export const STRENGTHS = [1, 2, 3, 4, 5, 6, 7, 8];
/** @type {Side[]} */
export const SIDES = ["random", "x", "o"];
export const THEMES = /** @type {const} */ (["system", "light", "dark"]);

const DEFAULTS = {
  variant: "classic",
  /** The last custom board, kept while a named variant is chosen. */
  custom: "mnk:7,7,4",
  /** The last of Gomoku's rules that was picked. Empty until the player picks any. */
  fiveRules: "",
  level: /** @type {Level} */ ("medium"),
  /** For every board but 3x3, which has `level`. */
  strength: 3,
  side: /** @type {Side} */ ("random"),
  /** 0 is untimed. */
  initialMs: 0,
  incrementMs: 0,
  listed: false,
  allowBots: false,
  /** Empty follows the browser. */
  language: "",
  theme: /** @type {typeof THEMES[number]} */ ("system"),
  sound: true,
  reactions: true,
  notify: false,
  moveNumbers: false,
  /** Black and white stones on big boards, in place of X and O. */
  stones: true,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Record<string, readonly unknown[] | undefined>} */
const CHOICES = {
  fiveRules: FIVE_RULES,
  level: LEVELS,
  strength: STRENGTHS,
  side: SIDES,
  theme: THEMES,
};

export const settings = new Observable(load());
onChangeInAnotherTab("settings", () => settings.set(load()));

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  settings.set({ ...settings.value, ...changes });
  remember("settings", JSON.stringify(settings.value));
}

/**
 * The saved settings, with the default in place of any that is missing or invalid.
 * @returns {Settings}
 */
function load() {
  try {
    const saved = JSON.parse(recall("settings") ?? "{}");
    const usable = Object.entries(DEFAULTS)
      .filter(
        ([key, value]) => CHOICES[key]?.includes(saved[key]) ?? typeof saved[key] === typeof value,
      )
      .map(([key]) => [key, saved[key]]);
    return { ...DEFAULTS, ...Object.fromEntries(usable) };
  } catch {
    return DEFAULTS;
  }
}
