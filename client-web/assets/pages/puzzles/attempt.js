// One go at a task: the player's tries, the engine's replies, and the refutation of a wrong try.

/** @import { Position } from "protocol" */
/** @import { Judgement } from "../../engine/engine.js" */
/** @import { Child } from "../../ui/dom.js" */
import { Observable } from "../../core/observable.js";
import { position } from "../../engine/answers.js";

/** Between the moves that the page plays, so that each is seen. */
const MOVE_PAUSE_MS = 600;

/**
 * @typedef {object} Task A puzzle, or a move to try again.
 * @property {string} title
 * @property {Position} start
 * @property {number | null} winIn Null if it takes only one good move, which need not win.
 * @property {string} [intro]
 * @property {(moves: number[], cell: number, signal: AbortSignal) => Promise<Judgement>} judge
 * @property {(moves: number[], signal: AbortSignal) => Promise<number | undefined>} hint
 * @property {() => void} [onSlip] A wrong try, or a hint.
 * @property {(unaided: boolean) => void} [onSolved]
 * @property {(solved: boolean) => Child} ways Buttons that lead on.
 * @property {() => Child} footer
 *
 * @typedef {object} Stand Where an attempt stands.
 * @property {"asking" | "thinking" | "wrong" | "solved"} phase
 * @property {Position} shown
 * @property {number | null} movesLeft
 * @property {"right" | "slower"} [praise] For the try before this one.
 * @property {Extract<Judgement, { verdict: "wrong" }> & { cell: number }} [miss]
 * @property {number | null} [hint] Null if the engine has none.
 * @property {unknown} [error] Why the last try or hint got no answer.
 */

export class Attempt {
  stand;
  #task;
  /** The stand at the last question, which a wrong try goes back to. @type {Stand} */
  #asked;
  #unaided = true;
  #work = new AbortController();

  /**
   * @param {Task} task
   * @param {AbortSignal} signal
   */
  constructor(task, signal) {
    this.#task = task;
    /** @type {Stand} */
    const first = { phase: "asking", shown: task.start, movesLeft: task.winIn };
    this.#asked = first;
    this.stand = new Observable(first);
    signal.addEventListener("abort", () => this.#work.abort());
  }

  /** @param {number} cell */
  play(cell) {
    const { shown, movesLeft } = this.#asked;
    const moves = [...shown.moves, cell];
    this.#think(async (signal) => {
      await this.#show(moves, signal);
      const judgement = await this.#task.judge(shown.moves, cell, signal);
      if (judgement.verdict === "solved") {
        this.#task.onSolved?.(this.#unaided);
        this.#change({ phase: "solved" });
      } else if (judgement.verdict === "right") {
        await this.#playOut(moves, [judgement.reply], signal);
        const praise = judgement.moves_left >= (movesLeft ?? 0) ? "slower" : "right";
        this.#asked = {
          phase: "asking",
          shown: this.stand.value.shown,
          movesLeft: judgement.moves_left,
          praise,
        };
        this.stand.set(this.#asked);
      } else {
        this.#slip();
        this.#change({ phase: "wrong", miss: { ...judgement, cell } });
        await this.#playOut(moves, judgement.refutation, signal);
      }
    });
  }

  askForHint() {
    this.#think(async (signal) => {
      const hint = (await this.#task.hint(this.#asked.shown.moves, signal)) ?? null;
      if (hint !== null) this.#slip();
      this.stand.set({ ...this.#asked, hint });
    });
  }

  /** Takes the wrong try back, even while its refutation is being played. */
  tryAgain() {
    this.#work.abort();
    this.stand.set({ ...this.#asked, praise: undefined });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #think(work) {
    if (this.stand.value.phase !== "asking") return;
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.stand.set({ ...this.#asked, phase: "thinking" });
    work(signal).catch((error) => signal.aborted || this.stand.set({ ...this.#asked, error }));
  }

  /**
   * @param {number[]} moves
   * @param {number[]} more
   * @param {AbortSignal} signal
   */
  async #playOut(moves, more, signal) {
    for (const index of more.keys()) {
      await new Promise((resolve) => setTimeout(resolve, MOVE_PAUSE_MS));
      await this.#show([...moves, ...more.slice(0, index + 1)], signal);
    }
  }

  /**
   * @param {number[]} moves
   * @param {AbortSignal} signal
   */
  async #show(moves, signal) {
    this.#change({ shown: await position(this.#task.start.variant, moves, signal) });
  }

  #slip() {
    this.#unaided = false;
    this.#task.onSlip?.();
  }

  /** @param {Partial<Stand>} changes */
  #change(changes) {
    this.stand.set({ ...this.stand.value, ...changes });
  }
}
