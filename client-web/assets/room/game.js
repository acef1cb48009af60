// One room as this browser knows it: the server's last state, and a move not yet confirmed.

/** @import { Mark, Place, State } from "protocol" */
import {
  onConnected,
  onPush,
  request,
  startOver,
  status,
  unsubscribe,
} from "../core/connection.js";
import { isRefusal } from "../core/refusal.js";
import { sidesIn } from "../core/rooms.js";
import { Store } from "../core/store.js";
import { markAt } from "../core/variants.js";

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
 * @property {PendingMove | null} pending
 */

export class Game {
  /** Null until the first state. */
  snapshot = new Store(/** @type {Snapshot | null} */ (null));
  #room;
  #handlers;
  #movedAt = -Infinity;
  #heldBack = 0;
  #resendOnNextState = false;

  /**
   * Follows `room` until `signal` aborts, without ever taking a seat.
   * @param {string} room
   * @param {AbortSignal} signal
   * @param {object} handlers
   * @param {(error: unknown) => void} handlers.onShutOut The room cannot be entered.
   * @param {(error: unknown) => void} handlers.onMoveRefused
   */
  constructor(room, signal, handlers) {
    this.#room = room;
    this.#handlers = handlers;
    onPush("state", (state) => state.room === this.#room && this.#receive(state), signal);
    onConnected(() => this.#enter(), signal);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#heldBack);
      unsubscribe({ type: "leave", room: this.#room });
    });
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
    if (status.value === "online") this.#send(pending);
  }

  async #enter() {
    this.#resendOnNextState = true;
    try {
      // An id that is far too long would cost the connection; cut short, it is merely unknown.
      const joined = await request({ type: "watch", room: this.#room.slice(0, 100) });
      this.#room = /** @type {Place} */ (joined).room;
    } catch (error) {
      if (isRefusal(error, "unavailable", "rate_limited")) startOver();
      else if (!isRefusal(error, "offline")) this.#handlers.onShutOut(error);
    }
  }

  /** @param {PendingMove} move */
  async #send(move) {
    try {
      await request({ type: "move", room: this.#room, ...move });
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
    const lastMover = state.players[markAt(state.moves.length + 1)];
    const botMoved = state.mode === "bot" && !lastMover?.id;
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
    this.snapshot.set({ state, receivedAt, pending: stillDue ? move : null });
    if (stillDue && this.#resendOnNextState) this.#send(move);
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
 * Whose turn it is once the pending move counts.
 * @param {Snapshot} snapshot
 */
export function shownTurn(snapshot) {
  return snapshot.state.turn ? markAt(shownMoves(snapshot).length) : null;
}

/**
 * What is left now of one of the state's countdowns.
 * @param {Snapshot} snapshot
 * @param {number} ms
 */
export function remaining({ receivedAt }, ms) {
  return Math.max(0, ms - (performance.now() - receivedAt));
}

/**
 * @param {Snapshot} snapshot
 * @param {Mark} mark
 * @returns {{ ms: number, running: boolean, low: boolean } | null} Null in an untimed game.
 */
export function clockOf(snapshot, mark) {
  const { clock } = snapshot.state;
  if (!clock) return null;
  const running = clock.running === mark;
  const ms = running ? remaining(snapshot, clock[`${mark}_ms`]) : clock[`${mark}_ms`];
  return { ms, running, low: ms < Math.min(10_000, clock.initial_ms / 3) };
}
