// A game on this device while its room is open: it takes requests, runs the clock and the bot.

/** @import { Mark } from "protocol" */
/** @import { RoomListener, RoomRequest } from "../core/transport.js" */
/** @import { Action, Standing } from "../engine/engine.js" */
/** @import { LocalGame } from "./store.js" */
import { isRefusal, Refused } from "../core/refusal.js";
import { otherMark } from "../core/variants.js";
import { botAction } from "../engine/answers.js";
import { t } from "../i18n/i18n.js";
import { toast } from "../ui/feedback.js";
import {
  judged,
  lostBy,
  played,
  rematchOf,
  runningSide,
  timeLeftMs,
  withTakeback,
  withTurn,
} from "./referee.js";
import { isOnlyInMemory, onPlayedInAnotherTab, readGame, writeGame } from "./store.js";
import { standingOf, stateOf } from "./view.js";

/** @typedef {{ game: LocalGame, now: Standing }} Shown */

export class OpenGame {
  #room;
  #listener;
  #signal;
  /** What the page was last told. @type {Shown | null} */
  #shown = null;
  /** When the next move began to be thought about, on the monotonic clock. */
  #turnBeganAt = 0;
  /** Ends the wait for the bot's move or for a flag to fall. */
  #waiting = new AbortController();
  /** Steps run one at a time, since each waits for the engine. @type {Promise<unknown>} */
  #steps = Promise.resolve();
  #hasWarned = false;

  /**
   * @param {string} room
   * @param {RoomListener} listener
   * @param {AbortSignal} signal
   */
  constructor(room, listener, signal) {
    this.#room = room;
    this.#listener = listener;
    this.#signal = signal;
    const load = () => this.#step(() => null).catch(listener.onCannotEnter);
    load();
    onPlayedInAnotherTab(room, load, signal);
    // Time away from the room is charged to nobody. A phone may end a hidden page unannounced.
    const onHidden = () => document.hidden && this.#saveThinkingTime();
    const onReturn = (/** @type {PageTransitionEvent} */ { persisted }) => {
      if (!persisted) return;
      this.#shown = null;
      load();
    };
    document.addEventListener("visibilitychange", onHidden, { signal });
    addEventListener("pagehide", () => this.#saveThinkingTime(), { signal });
    addEventListener("pageshow", onReturn, { signal });
    signal.addEventListener("abort", () => {
      this.#waiting.abort();
      this.#saveThinkingTime();
    });
  }

  /** @param {RoomRequest} request */
  request(request) {
    return this.#step(({ game, now }) => {
      if (request.type === "offer" && request.what === "rematch") return beginRematch(game, now);
      if (game.result || !now.turn) throw new Refused({ code: "not_playing" });
      if (request.type === "offer" && request.what === "takeback") return withTakeback(game);
      if (request.type === "resign") {
        const loser = game.bot ? otherMark(game.bot.side) : now.turn;
        return { ...lostBy(game, loser, "resigned"), thinkingMs: this.#thinkingMs() };
      }
      if (request.type !== "move" && request.type !== "choose")
        throw new Refused({ code: "not_allowed" });
      if (request.ply !== now.moves.length || request.takebacks !== game.takebacks)
        throw new Refused({ code: "wrong_ply" });
      if (now.turn === game.bot?.side) throw new Refused({ code: "not_your_turn" });
      const turn = { ...legalAction(request, now), by: now.turn, ms: this.#thinkingMs() };
      return this.#lostOnTime(game, now.turn) ?? withTurn(game, turn);
    });
  }

  /**
   * Decides, saves, then tells. It starts from what is stored, which another tab may have changed.
   * @param {(shown: Shown) => LocalGame | null} decide Null changes nothing.
   */
  #step(decide) {
    const step = this.#steps.then(async () => {
      const shown = await this.#show(readGame(this.#room));
      const next = decide(shown);
      if (!next) return;
      const [{ version }, now] = [shown.game, await standingOf(next)];
      if (readGame(this.#room).version !== version) throw new Refused({ code: "wrong_ply" });
      const changed = { ...judged(next, shown.now, now), version: version + 1 };
      writeGame(changed);
      await this.#show(changed, now);
    });
    this.#steps = step.catch(() => {});
    return step;
  }

  #warnIfUnsaved() {
    if (this.#hasWarned || !isOnlyInMemory(this.#room)) return;
    this.#hasWarned = true;
    toast(t("local.unsaved"));
  }

  /**
   * @param {LocalGame} game
   * @param {Standing} [known] How it stands, if the engine has been asked already.
   * @returns {Promise<Shown>}
   */
  async #show(game, known) {
    if (this.#shown?.game.version === game.version) return this.#shown;
    const now = known ?? (await standingOf(game));
    const shown = { game, now };
    this.#shown = shown;
    this.#turnBeganAt = performance.now() - game.thinkingMs;
    this.#waiting.abort();
    this.#waiting = new AbortController();
    if (this.#signal.aborted) return shown;
    this.#listener.onState(stateOf(game, now, game.thinkingMs));
    this.#warnIfUnsaved();
    if (!game.result && now.turn) this.#waitOn(game, now.turn, this.#waiting.signal);
    return shown;
  }

  /**
   * Sets going whatever happens if no request comes.
   * @param {LocalGame} game
   * @param {Mark} turn
   * @param {AbortSignal} signal
   */
  async #waitOn(game, turn, signal) {
    try {
      if (game.bot?.side === turn) {
        const action = await botAction(played(game), game.bot, { signal });
        await this.#step(() =>
          signal.aborted ? null : withTurn(game, { ...action, by: turn, ms: 0 }),
        );
      }
      while (runningSide(game, turn) && !signal.aborted) {
        const leftMs = timeLeftMs(game, turn) - this.#thinkingMs();
        await new Promise((resolve) => setTimeout(resolve, leftMs));
        if (!signal.aborted)
          await this.#step(() => (signal.aborted ? null : this.#lostOnTime(game, turn)));
      }
    } catch (error) {
      if (signal.aborted || isRefusal(error, "wrong_ply")) return;
      this.#listener.onCannotEnter(error);
    }
  }

  /**
   * @param {LocalGame} game
   * @param {Mark} turn
   */
  #lostOnTime(game, turn) {
    const thinkingMs = this.#thinkingMs();
    const hasRunOut = runningSide(game, turn) && thinkingMs >= timeLeftMs(game, turn);
    return hasRunOut ? { ...lostBy(game, turn, "timeout"), thinkingMs } : null;
  }

  #thinkingMs() {
    return Math.round(performance.now() - this.#turnBeganAt);
  }

  #saveThinkingTime() {
    const { game, now } = this.#shown ?? {};
    if (!game || !runningSide(game, now?.turn)) return;
    try {
      if (readGame(this.#room).version === game.version)
        writeGame({ ...game, thinkingMs: this.#thinkingMs() });
    } catch {
      // It was removed in another tab, and stays so.
    }
  }
}

/**
 * @param {Extract<RoomRequest, { type: "move" | "choose" }>} request
 * @param {Standing} now
 * @returns {Action}
 */
function legalAction(request, { legal, choices }) {
  if (request.type === "move" && legal.includes(request.cell)) return { cell: request.cell };
  if (request.type === "choose" && choices?.includes(request.choice))
    return { choice: request.choice };
  throw new Refused({ code: "illegal_move" });
}

/**
 * @param {LocalGame} game
 * @param {Standing} end
 */
function beginRematch(game, end) {
  if (!game.result || game.rematch) throw new Refused({ code: "not_allowed" });
  const next = rematchOf(game, end);
  writeGame(next);
  return { ...game, rematch: next.room };
}
