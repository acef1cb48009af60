// What each request makes of a game on this device. The engine alone knows the rules: whose turn
// it is and who has won come from its `Position`.

/** @import { Create, Mark, Position, Reason, Series } from "protocol" */
/** @import { LocalGame } from "./store.js" */
import { Refused } from "../core/refusal.js";
import { otherMark } from "../core/variants.js";
import { newLocalId } from "./store.js";

/**
 * @param {Create} options
 * @returns {LocalGame}
 */
export function newGame({ variant, opponent, level, strength, side, clock }) {
  const mine = side === "x" || side === "o" ? side : Math.random() < 0.5 ? "x" : "o";
  const bot = { side: otherMark(mine), level: level ?? "hard", strength: strength ?? null };
  return {
    format: 1,
    room: newLocalId(),
    version: 1,
    createdAtMs: Date.now(),
    variant: variant ?? "classic",
    bot: opponent === "bot" ? bot : null,
    clock: clock ? { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms ?? 0 } : null,
    turns: [],
    thinkingMs: 0,
    takebacks: 0,
    result: null,
    series: null,
    rematch: null,
  };
}

/** @param {LocalGame} game */
export const movesOf = ({ turns }) => turns.map(({ cell }) => cell);

/**
 * @param {LocalGame} game
 * @param {LocalGame["turns"][number]} turn
 * @param {Position} after
 * @returns {LocalGame}
 */
export function withMove(game, turn, after) {
  return { ...game, turns: [...game.turns, turn], thinkingMs: 0, result: after.result ?? null };
}

/**
 * Against the bot, its reply goes too. The clocks follow, since they are summed from the turns.
 * @param {LocalGame} game
 * @returns {LocalGame}
 */
export function withTakeback(game) {
  const ply = game.turns.map(({ by }) => by !== game.bot?.side).lastIndexOf(true);
  if (ply < 0) throw new Refused({ code: "not_allowed" });
  return { ...game, turns: game.turns.slice(0, ply), thinkingMs: 0, takebacks: game.takebacks + 1 };
}

/**
 * @param {LocalGame} game
 * @param {Mark} loser
 * @param {Reason} reason
 * @returns {LocalGame}
 */
export function lostBy(game, loser, reason) {
  return { ...game, result: { winner: otherMark(loser), reason } };
}

/**
 * The same game with the sides swapped, and the score with them.
 * @param {LocalGame} game
 * @returns {LocalGame}
 */
export function rematchOf(game) {
  const { variant, clock, bot } = game;
  const { x, o, draws } = scoreAfter(game);
  const next = newGame({ ...bot, variant, clock, opponent: bot ? "bot" : "self" });
  return { ...next, series: { x: o, o: x, draws } };
}

/**
 * @param {LocalGame} game
 * @returns {Series}
 */
export function scoreAfter({ series, result }) {
  const score = { x: 0, o: 0, draws: 0, ...series };
  if (result) score[result.winner ?? "draws"]++;
  return score;
}

/**
 * Whose clock runs. As on a server, none does until both sides have moved, and the bot's never.
 * @param {LocalGame} game
 * @param {Mark | null | undefined} turn
 */
export function runningSide({ clock, result, bot, turns }, turn) {
  const runs = clock && !result && turn !== bot?.side && turns.some(({ by }) => by === turn);
  return (runs && turn) || null;
}

/**
 * What `side` had left when the last move was made.
 * @param {LocalGame} game
 * @param {Mark} side
 */
export function timeLeftMs({ clock, turns }, side) {
  if (!clock) return Infinity;
  const timed = turns.filter(({ by }) => by === side).slice(1);
  return timed.reduce((left, { ms }) => left - ms + (clock.increment_ms ?? 0), clock.initial_ms);
}
