// Stepping through a list of moves, or the steps of a search.

import { Observable } from "../core/observable.js";

const STEP_MS = 800;

export class Replay {
  /** `ply` is how many moves are on show. */
  cursor;
  #timer = 0;

  /**
   * @param {number} length How many moves the game has.
   * @param {AbortSignal} signal
   */
  constructor(length, signal) {
    this.length = length;
    this.cursor = new Observable({ ply: length, playing: false });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Shows the game after `ply` moves, or the nearest that it has, and stops there.
   * @param {number} ply
   */
  goTo(ply) {
    clearTimeout(this.#timer);
    this.cursor.set({ ply: Math.max(0, Math.min(this.length, ply)), playing: false });
  }

  /** @param {number} moves */
  step(moves) {
    this.goTo(this.cursor.value.ply + moves);
  }

  /** Starts or stops autoplay. At the end, it starts from the beginning. */
  toggle() {
    const { ply, playing } = this.cursor.value;
    if (playing) this.goTo(ply);
    else this.#playFrom(ply === this.length ? 0 : ply + 1);
  }

  /** @param {number} ply */
  #playFrom(ply) {
    const playing = ply < this.length;
    if (playing) this.#timer = setTimeout(() => this.#playFrom(ply + 1), STEP_MS);
    this.cursor.set({ ply, playing });
  }
}
