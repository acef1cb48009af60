// A line of play under study, and what the engine has said about each position in it.

/** @import { Analysis, Mark, Position } from "protocol" */
/** @import { Shape } from "../../core/variants.js" */
import { Observable } from "../../core/observable.js";
import { isRefusal, Refused } from "../../core/refusal.js";
import { markOn } from "../../core/variants.js";
import { analyse, position } from "../../engine/answers.js";
import { Replay } from "../../parts/replay.js";

/** Every position gets a quick look, and then the one on show gets a long one. */
const QUICK_MS = 200;
const LONG_MS = 1000;

export class Study {
  /** Counts the changes to anything here, for views to watch. */
  changes = new Observable(0);
  /** Why the last request failed, until `resume` is called. @type {unknown} */
  error = null;
  /** @type {Map<string, Position>} */
  #positions = new Map();
  /** @type {Map<string, { analysis: Analysis, ms: number }>} */
  #analyses = new Map();
  #signal;
  #busy = { positions: false, analyses: false };
  /** Clicks are judged in the order that they came. */
  #clicks = Promise.resolve();
  /** Cuts a long look short when another position is wanted. */
  #longLook = new AbortController();

  /**
   * @param {Position} end The position after the line's last move.
   * @param {AbortSignal} signal
   */
  constructor(end, signal) {
    /** @type {Shape} */
    this.shape = end;
    this.moves = end.moves;
    this.replay = new Replay(end.moves.length, signal);
    this.#signal = signal;
    this.#positions.set(end.moves.join(), end);
    signal.addEventListener("abort", () => this.#longLook.abort());
    this.replay.cursor.watch(() => {
      this.#longLook.abort();
      this.resume();
    }, signal);
  }

  get ply() {
    return this.replay.cursor.value.ply;
  }

  /**
   * Plays on from the position on show. Moves that leave the line replace the rest of it.
   * Illegal ones are ignored.
   * @param {number[]} cells
   */
  play(cells) {
    this.#clicks = this.#clicks.then(async () => {
      const moves = [...this.moves.slice(0, this.ply), ...cells];
      try {
        await this.#lookUp(moves);
        const follows = moves.every((cell, ply) => cell === this.moves[ply]);
        this.setLine(follows ? this.moves : moves, moves.length);
      } catch (error) {
        if (isRefusal(error, "bad_request")) return;
        this.error = error;
        this.#changed();
      }
    });
  }

  /**
   * @param {number[]} moves They must be legal.
   * @param {number} ply How many of them to show.
   */
  setLine(moves, ply) {
    this.moves = moves;
    this.replay.length = moves.length;
    this.replay.goTo(ply);
  }

  /** @param {number} ply */
  positionAt(ply) {
    return this.#positions.get(this.#key(ply));
  }

  /**
   * Whose mark each of `moves` is, once the position after them is known.
   * @param {number[]} [moves]
   * @returns {(Mark | null)[]}
   */
  marksOf(moves = this.moves) {
    const board = this.#positions.get(moves.join())?.board ?? "";
    return moves.map((cell) => markOn(board, cell));
  }

  /** @param {number} ply */
  analysisAt(ply) {
    return this.#analyses.get(this.#key(ply))?.analysis;
  }

  /**
   * Whether the position has been analysed, or needs no analysis because the game is over.
   * @param {number} ply
   */
  isReviewed(ply) {
    return Boolean(this.analysisAt(ply) ?? this.positionAt(ply)?.result);
  }

  /** Asks for whatever is missing. */
  resume() {
    this.error = null;
    this.#drain("positions", () => this.#nextPosition());
    this.#drain("analyses", () => this.#nextAnalysis());
    this.#changed();
  }

  /** @param {number} ply */
  #key(ply) {
    return this.moves.slice(0, ply).join();
  }

  #changed() {
    this.changes.set(this.changes.value + 1);
  }

  /**
   * Makes requests of one kind, one at a time, until none is needed.
   * @param {"positions" | "analyses"} kind
   * @param {() => Promise<void> | undefined} next
   */
  async #drain(kind, next) {
    if (this.#busy[kind]) return;
    this.#busy[kind] = true;
    for (let request = next(); request; request = this.#signal.aborted ? undefined : next()) {
      try {
        await request;
      } catch (error) {
        if (error instanceof Refused && isRefusal(error, "rate_limited")) {
          await new Promise((resolve) =>
            setTimeout(resolve, Math.max(error.retryAfterMs, QUICK_MS)),
          );
          continue;
        }
        this.error = error;
        break;
      }
      if (kind === "positions") this.#drain("analyses", () => this.#nextAnalysis());
      this.#changed();
    }
    this.#busy[kind] = false;
    if (this.error) this.#changed();
  }

  #nextPosition() {
    const ply = [this.ply, this.moves.length].find((each) => !this.positionAt(each));
    return ply === undefined ? undefined : this.#lookUp(this.moves.slice(0, ply));
  }

  /** @param {number[]} moves */
  async #lookUp(moves) {
    if (this.#positions.has(moves.join())) return;
    this.#positions.set(moves.join(), await position(this.shape.variant, moves, this.#signal));
  }

  #nextAnalysis() {
    // Only the last move can have ended the game.
    const open = (/** @type {number} */ ply) =>
      ply < this.moves.length || this.positionAt(ply)?.turn;
    const plies = [this.ply, ...this.moves.keys(), this.moves.length].filter(open);
    const unseen = plies.find((ply) => !this.analysisAt(ply));
    if (unseen !== undefined) return this.#analyse(unseen, QUICK_MS);
    const shown = this.#analyses.get(this.#key(this.ply));
    const unsure = shown?.ms === QUICK_MS && shown.analysis.moves.some((move) => !move.outcome);
    return unsure ? this.#analyse(this.ply, LONG_MS) : undefined;
  }

  /**
   * @param {number} ply
   * @param {number} timeMs
   */
  async #analyse(ply, timeMs) {
    const moves = this.moves.slice(0, ply);
    this.#longLook = new AbortController();
    const signal = timeMs === LONG_MS ? this.#longLook.signal : this.#signal;
    try {
      const analysis = await analyse(this.shape.variant, moves, { signal, timeMs });
      await this.#lookUp([...moves, ...analysis.line]);
      this.#analyses.set(moves.join(), { analysis, ms: timeMs });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}
