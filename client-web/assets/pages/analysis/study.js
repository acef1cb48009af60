// What the engine has said about the positions of a study, and what to ask it next.

/** @import { Analysis, Mark, Position } from "protocol" */
/** @import { Shape } from "../../core/variants.js" */
/** @import { Variations } from "./variations.js" */
import { Observable } from "../../core/observable.js";
import { isRefusal, Refused } from "../../core/refusal.js";
import { markOn } from "../../core/variants.js";
import { analyse, position, think } from "../../engine/answers.js";
import { deepened, outranks } from "./depth.js";

/**
 * Every position of the line gets a quick look, and then the one on show gets a long one. Thinking
 * goes on from there, each search twice as long as the last.
 */
const QUICK_MS = 200;
const LONG_MS = 1000;

/** @typedef {{ analysis: Analysis, ms: number }} Finding `ms` is Infinity once no more can be found. */

export class Study {
  /** Counts the changes to anything here, for views to watch. */
  changes = new Observable(0);
  /** Why the last request failed, until `resume` is called. @type {unknown} */
  error = null;
  /** Whether the position on show is searched without end. */
  isThinking = false;
  /** @type {Map<string, Position>} */
  #positions = new Map();
  /** @type {Map<string, Finding>} */
  #analyses = new Map();
  #signal;
  #busy = { positions: false, analyses: false };
  /** Clicks are judged in the order that they came. */
  #clicks = Promise.resolve();
  /** Cuts a long look short when another position is wanted. */
  #longLook = new AbortController();

  /**
   * @param {Variations} variations
   * @param {Position} end One of its positions.
   * @param {AbortSignal} signal
   */
  constructor(variations, end, signal) {
    /** @type {Shape} */
    this.shape = end;
    this.variations = variations;
    this.#signal = signal;
    this.#positions.set(end.moves.join(), end);
    signal.addEventListener("abort", () => this.#longLook.abort());
    variations.replay.cursor.watch(() => {
      this.#longLook.abort();
      this.resume();
    }, signal);
  }

  /** The line on show. */
  get moves() {
    return this.variations.line;
  }

  get ply() {
    return this.variations.ply;
  }

  /** Whether a longer search could tell more about the position on show. */
  get isUnsettled() {
    return !this.positionAt(this.ply)?.result && this.#shownFinding?.ms !== Infinity;
  }

  toggleThinking() {
    this.isThinking = !this.isThinking;
    if (!this.isThinking) this.#longLook.abort();
    this.resume();
  }

  /**
   * Plays on from the position on show. Illegal moves are ignored.
   * @param {number[]} cells
   */
  play(cells) {
    this.#clicks = this.#clicks.then(async () => {
      const moves = [...this.variations.path, ...cells];
      try {
        await this.#lookUp(moves);
        if (!this.#signal.aborted) this.variations.enter(moves);
      } catch (error) {
        if (isRefusal(error, "bad_request")) return;
        this.error = error;
        this.#changed();
      }
    });
  }

  /** @param {number} ply */
  positionAt(ply) {
    return this.#positions.get(this.#key(ply));
  }

  /**
   * Whose mark each move of the line is, once the position after them is known.
   * @returns {(Mark | null)[]}
   */
  marks() {
    const board = this.positionAt(this.moves.length)?.board ?? "";
    return this.moves.map((cell) => markOn(board, cell));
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

  get #shownFinding() {
    return this.#analyses.get(this.#key(this.ply));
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
        if (!this.#signal.aborted) this.error = error;
        this.isThinking = false;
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
    const shown = this.#shownFinding;
    const mayDeepen = shown && shown.ms < (this.isThinking ? Infinity : LONG_MS);
    const deepen = () => this.#analyse(this.ply, Math.max(LONG_MS, 2 * (shown?.ms ?? 0)));
    if (mayDeepen && this.isThinking) return deepen();
    // Only the last move can have ended the game.
    const open = (/** @type {number} */ ply) =>
      ply < this.moves.length || this.positionAt(ply)?.turn;
    const plies = [this.ply, ...this.moves.keys(), this.moves.length].filter(open);
    const unseen = plies.find((ply) => !this.analysisAt(ply));
    if (unseen !== undefined) return this.#analyse(unseen, QUICK_MS);
    return mayDeepen ? deepen() : undefined;
  }

  /**
   * @param {number} ply
   * @param {number} timeMs
   */
  async #analyse(ply, timeMs) {
    const [moves, key] = [this.moves.slice(0, ply), this.#key(ply)];
    const known = this.#analyses.get(key);
    this.#longLook = new AbortController();
    const signal = known ? this.#longLook.signal : this.#signal;
    const onProgress = (/** @type {Analysis} */ soFar) => {
      if (!known || !outranks(soFar, known.analysis)) return;
      known.analysis = deepened(known.analysis, soFar);
      this.#changed();
    };
    const startMs = performance.now();
    try {
      const found = await (timeMs > LONG_MS
        ? think(this.shape.variant, moves, { signal, timeMs, onProgress })
        : analyse(this.shape.variant, moves, { signal, timeMs }));
      const endedEarly = timeMs > LONG_MS && performance.now() - startMs < timeMs / 2;
      const isProved = found.moves.every((move) => move.outcome);
      const isWorse = known && !isProved && outranks(known.analysis, found);
      this.#analyses.set(key, {
        analysis: isWorse ? known.analysis : found,
        ms: isProved || endedEarly ? Infinity : timeMs,
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}
