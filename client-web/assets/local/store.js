// Games kept on this device. Each has a key of its own, so damage to one spares the others.

/** @import { GameResult, Level, Mark, Series, TimeControl } from "protocol" */
/** @import { Action } from "../engine/engine.js" */
import { Refused } from "../core/refusal.js";
import {
  erase,
  isUnsaved,
  onChangeInAnotherTab,
  recall,
  remember,
  rememberedKeys,
} from "../core/storage.js";

/** No room on a server starts so: their ids have no `l` or `o`. */
const ID_START = "local";
const KEY_START = "game:";

/**
 * @typedef {object} LocalGame What is stored. Later releases must go on reading format 1.
 * @property {1} format
 * @property {string} room
 * @property {number} version Rises with each change but that of `thinkingMs`.
 * @property {number} createdAtMs
 * @property {string} variant
 * @property {{ side: Mark, level: Level, strength: number | null } | null} bot Null for two people.
 * @property {TimeControl | null} clock
 * @property {number[]} [preset] The moves that the game started from.
 * @property {(Action & { by: Mark, ms: number })[]} turns The moves and choices since, with where
 *   their players sit now and how long each took.
 * @property {number} thinkingMs How long the next move had taken when the room was last left.
 * @property {number} takebacks
 * @property {GameResult | null} result
 * @property {Series | null} series The score before this game.
 * @property {string | null} rematch
 */

/** @param {string} room */
export const isLocal = (room) => room.startsWith(ID_START);

/** Ids sort by age. */
export function newLocalId() {
  const chance = Math.floor(Math.random() * 36 ** 3);
  return ID_START + Date.now().toString(36) + chance.toString(36).padStart(3, "0");
}

/** Newest first. */
export function localRooms() {
  const keys = rememberedKeys().filter((key) => key.startsWith(KEY_START));
  return keys
    .map((key) => key.slice(KEY_START.length))
    .sort()
    .reverse();
}

/** Newest first, and without any that is damaged. */
export function unfinishedLocalRooms() {
  return localRooms().filter((room) => {
    try {
      return !readGame(room).result;
    } catch {
      return false;
    }
  });
}

/**
 * @param {string} room
 * @returns {LocalGame} Or it throws a {@link Refused}.
 */
export function readGame(room) {
  const text = recall(KEY_START + room);
  if (text === null) throw new Refused({ code: "not_on_device" });
  try {
    const game = JSON.parse(text);
    if (game.room === room && isWellFormed(game)) return game;
  } catch {
    // Damaged, as below.
  }
  throw new Refused({ code: "damaged" });
}

/** @param {LocalGame} game */
export const writeGame = (game) => remember(KEY_START + game.room, JSON.stringify(game));

/**
 * Whether the game will be lost with the page, since the storage is full or blocked.
 * @param {string} room
 */
export const isOnlyInMemory = (room) => isUnsaved(KEY_START + room);

/** @param {string} room */
export const removeGame = (room) => erase(KEY_START + room);

/**
 * @param {string} room
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onPlayedInAnotherTab(room, listener, signal) {
  onChangeInAnotherTab(KEY_START + room, listener, signal);
}

/**
 * The engine judges the variant, the moves and the choices.
 * @param {LocalGame} game
 */
function isWellFormed(game) {
  const { bot, clock, turns, result, series, rematch } = game;
  const isMark = (/** @type {unknown} */ mark) => mark === "x" || mark === "o";
  const counts = [
    ...[game.version, game.createdAtMs, game.thinkingMs, game.takebacks],
    ...(game.preset ?? []),
    ...turns.flatMap(({ cell, choice, ms }) => (choice && cell === undefined ? [ms] : [cell, ms])),
    ...(clock === null ? [] : [clock.initial_ms, clock.increment_ms]),
    ...(series === null ? [] : [series.x, series.o, series.draws]),
  ];
  return (
    game.format === 1 &&
    typeof game.variant === "string" &&
    counts.every((count) => Number.isSafeInteger(count) && Number(count) >= 0) &&
    !Number.isNaN(new Date(game.createdAtMs).getTime()) &&
    turns.every(({ by }) => isMark(by)) &&
    (bot === null || (isMark(bot.side) && typeof bot.level === "string")) &&
    (result === null || (typeof result.reason === "string" && isMark(result.winner ?? "x"))) &&
    (rematch === null || isLocal(rematch))
  );
}
