// One room as this browser knows it: its last state, and a move not yet confirmed.

import { Observable } from "../core/observable.js";
/** @import { Mark, State } from "protocol" */
/** @import { Transport } from "../core/transport.js" */
import { isRefusal } from "../core/refusal.js";
import { sidesIn } from "../core/rooms.js";
import { markOn, otherMark } from "../core/variants.js";

/** The bot answers at once, which feels like being interrupted. Its move is held back this long. */
const BOT_PAUSE_MS = 450;

/**
 * @typedef {object} PendingMove
 * @property {number} cell
 * @property {number} ply
 * @property {number} takebacks
 *
 * @typedef {object} Snapshot
 * @property {State} state
 * @property {number} receivedAt On the monotonic clock, which the state's countdowns start from.
 * @property {number | null} cutOffAt When the connection was lost, which is where they stop.
 * @property {PendingMove | null} pending
 */

export class RoomModel {
  /** Null until the first state. */
  snapshot = new Observable(/** @type {Snapshot | null} */ (null));
  transport;
  #handlers;
  #movedAt = -Infinity;
  #heldBack = 0;
  #resendOnNextState = false;

  /**
   * Follows `room` until `signal` aborts, without ever taking a seat.
   * @param {Transport} transport
   * @param {string} room
   * @param {AbortSignal} signal
   * @param {object} handlers
   * @param {(error: unknown) => void} handlers.onCannotEnter The room cannot be entered.
   * @param {(error: unknown) => void} handlers.onMoveRefused
   */
  constructor(transport, room, signal, handlers) {
    this.transport = transport;
    this.#handlers = handlers;
    signal.addEventListener("abort", () => clearTimeout(this.#heldBack));
    const onConnected = () => {
      this.#resendOnNextState = true;
    };
    const onDisconnected = () => {
      const snapshot = this.snapshot.value;
      if (snapshot?.cutOffAt === null)
        this.snapshot.set({ ...snapshot, cutOffAt: performance.now() });
    };
    const { onCannotEnter } = handlers;
    transport.follow(
      room,
      { onConnected, onDisconnected, onState: (state) => this.#receive(state), onCannotEnter },
      signal,
    );
  }

  /**
   * Shows the move at once, and sends it as soon as there is a connection.
   * @param {number} cell
   */
  play(cell) {
    const snapshot = this.snapshot.value;
    if (!snapshot || !mayMove(snapshot)) return;
    const pending = { cell, ply: snapshot.state.moves.length, takebacks: snapshot.state.takebacks };
    this.#movedAt = performance.now();
    this.snapshot.set({ ...snapshot, pending });
    if (this.transport.isConnected()) this.#send(snapshot.state.room, pending);
  }

  /**
   * @param {string} room
   * @param {PendingMove} move
   */
  async #send(room, move) {
    try {
      await this.transport.request({ type: "move", room, ...move });
    } catch (error) {
      const snapshot = this.snapshot.value;
      // After a lost connection the move stays pending, and the next state decides.
      if (isRefusal(error, "offline") || !snapshot) return;
      if (snapshot.pending === move) this.snapshot.set({ ...snapshot, pending: null });
      this.#handlers.onMoveRefused(error);
    }
  }

  /** @param {State} state */
  #receive(state) {
    const receivedAt = performance.now();
    const lastMark = markOn(state.board, state.moves.at(-1) ?? -1);
    const botMoved = state.mode === "bot" && lastMark && !state.players[lastMark]?.id;
    const pauseMs = botMoved ? this.#movedAt + BOT_PAUSE_MS - receivedAt : 0;
    clearTimeout(this.#heldBack);
    if (pauseMs > 0) this.#heldBack = setTimeout(() => this.#apply(state, receivedAt), pauseMs);
    else this.#apply(state, receivedAt);
  }

  /**
   * @param {State} state
   * @param {number} receivedAt
   */
  #apply(state, receivedAt) {
    const move = this.snapshot.value?.pending;
    const stillDue =
      move?.ply === state.moves.length && move.takebacks === state.takebacks && isMyTurn(state);
    const cutOffAt = this.transport.isConnected() ? null : performance.now();
    this.snapshot.set({ state, receivedAt, cutOffAt, pending: stillDue ? move : null });
    if (stillDue && this.#resendOnNextState) this.#send(state.room, move);
    this.#resendOnNextState = false;
  }
}

/** @param {State} state */
function isMyTurn(state) {
  return sidesIn(state).some((side) => side === state.turn);
}

/** @param {Snapshot} snapshot */
export function mayMove({ state, pending }) {
  return !pending && isMyTurn(state);
}

/**
 * The moves on show, the pending one included.
 * @param {Snapshot} snapshot
 */
export function shownMoves({ state, pending }) {
  return pending ? [...state.moves, pending.cell] : state.moves;
}

/**
 * Whose turn it is. While a move is pending this is a guess, which the next state settles.
 * @param {Snapshot} snapshot
 */
export function shownTurn({ state: { turn }, pending }) {
  return (pending && turn ? otherMark(turn) : turn) ?? null;
}

/**
 * What is left now of one of the state's countdowns.
 * @param {Snapshot} snapshot
 * @param {number} ms
 */
export function remaining({ receivedAt, cutOffAt }, ms) {
  return Math.max(0, ms - ((cutOffAt ?? performance.now()) - receivedAt));
}

/**
 * @param {Snapshot} snapshot
 * @param {Mark} mark
 * @returns {{ ms: number, running: boolean, paused: boolean, low: boolean } | null} Null in an untimed game.
 */
export function clockOf(snapshot, mark) {
  const { clock } = snapshot.state;
  if (!clock) return null;
  const running = clock.running === mark;
  const ms = running ? remaining(snapshot, clock[`${mark}_ms`]) : clock[`${mark}_ms`];
  const paused = snapshot.state.turn === mark && areClocksPaused(snapshot);
  return {
    ms,
    running: running && !paused,
    paused,
    low: ms < Math.min(10_000, clock.initial_ms / 3),
  };
}

/**
 * They are while the server is out of reach, and when it holds them for a player after an outage.
 * @param {Snapshot} snapshot
 */
export function areClocksPaused({ state, cutOffAt }) {
  const { clock, turn, abort_in_ms, players } = state;
  if (!clock || !turn) return false;
  const held = !clock.running && abort_in_ms == null && state.moves.length > 1;
  return cutOffAt !== null || (held && Boolean(players[turn]?.id));
}
