// What each request makes of a game on this device. The engine alone knows the rules: whose turn
// it is and who has won come from its `Standing`.

/** @import { Create, Mark, Reason, Series } from "protocol" */
/** @import { Played, Standing } from "../engine/engine.js" */
/** @import { LocalGame } from "./store.js" */
import { Refused } from "../core/refusal.js";
import { MARKS } from "../core/rooms.js";
import { otherMark } from "../core/variants.js";
import { newLocalId } from "./store.js";

/**
 * @param {Create} options
 * @returns {LocalGame}
 */
export function newGame({ variant, opponent, level, strength, side, clock, moves }) {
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
    preset: moves ?? [],
    turns: [],
    thinkingMs: 0,
    takebacks: 0,
    result: null,
    series: null,
    rematch: null,
  };
}

/**
 * @param {LocalGame} game
 * @returns {Played}
 */
export function played({ variant, preset = [], turns }) {
  const moves = [...preset, ...turns.flatMap(({ cell }) => cell ?? [])];
  const chosen = turns.flatMap(({ choice }) => choice ?? []);
  return { variant, moves, preset: preset.length, chosen };
}

/**
 * @param {LocalGame} game
 * @param {LocalGame["turns"][number]} turn
 * @returns {LocalGame}
 */
export function withTurn(game, turn) {
  return { ...game, turns: [...game.turns, turn], thinkingMs: 0 };
}

/**
 * A changed game with what the rules make of the change: its end, or an exchange of seats.
 * @param {LocalGame} game
 * @param {Standing} before
 * @param {Standing} after
 * @returns {LocalGame}
 */
export function judged(game, before, after) {
  const isExchange = before.opening?.exchanged !== after.opening?.exchanged;
  return { ...(isExchange ? exchanged(game) : game), result: game.result ?? after.result ?? null };
}

/**
 * The same game with each player, and all that is theirs, in the other seat.
 * @param {LocalGame} game
 * @returns {LocalGame}
 */
function exchanged(game) {
  const { bot, turns, series } = game;
  return {
    ...game,
    bot: bot && { ...bot, side: otherMark(bot.side) },
    turns: turns.map((turn) => ({ ...turn, by: otherMark(turn.by) })),
    series: series && { x: series.o, o: series.x, draws: series.draws },
  };
}

/**
 * Against the bot, its reply goes too. The clocks follow, since they are summed from the turns.
 * @param {LocalGame} game
 * @returns {LocalGame}
 */
export function withTakeback(game) {
  const kept = game.turns.map(({ by }) => by !== game.bot?.side).lastIndexOf(true);
  if (kept < 0) throw new Refused({ code: "not_allowed" });
  return {
    ...game,
    turns: game.turns.slice(0, kept),
    thinkingMs: 0,
    takebacks: game.takebacks + 1,
  };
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
 * A new game in which each player begins in the seat that the other began in.
 * @param {LocalGame} game
 * @param {Standing} end
 * @returns {LocalGame}
 */
export function rematchOf(game, end) {
  const { variant, clock, bot, preset } = game;
  const next = { ...newGame({ variant, clock, moves: preset }), bot, series: scoreAfter(game) };
  return end.opening?.exchanged ? next : exchanged(next);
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
 * The seats whose players have neither moved nor chosen.
 * @param {LocalGame} game
 */
export function yetToMove({ turns }) {
  return MARKS.filter((side) => !turns.some(({ by }) => by === side));
}

/**
 * Whose clock runs. As on a server, none does until both sides have moved, and the bot's never.
 * @param {LocalGame} game
 * @param {Mark | null | undefined} turn
 */
export function runningSide(game, turn) {
  const { clock, result, bot } = game;
  const runs = clock && !result && turn !== bot?.side && yetToMove(game).length === 0;
  return (runs && turn) || null;
}

/**
 * What `side` had left when the last move was made.
 * @param {LocalGame} game
 * @param {Mark} side
 */
export function timeLeftMs({ clock, turns }, side) {
  if (!clock) return Infinity;
  const firstReply = turns.findIndex(({ by }) => by !== turns[0].by);
  const timed = firstReply < 0 ? [] : turns.slice(firstReply + 1).filter(({ by }) => by === side);
  return timed.reduce((left, { ms }) => left - ms + (clock.increment_ms ?? 0), clock.initial_ms);
}
