// The engine's advice, for games against the bot.

/** @import { State } from "protocol" */
/** @import { Note } from "../board/board.js" */
/** @import { Action } from "../engine/engine.js" */
/** @import { Snapshot } from "./model.js" */
import { hintNotes } from "../board/hint-note.js";
import { Observable } from "../core/observable.js";
import { Refused } from "../core/refusal.js";
import { cellName } from "../core/variants.js";
import { analyse, botAction } from "../engine/answers.js";
import { t } from "../i18n/i18n.js";
import { contestRoom } from "../parts/fair-play.js";
import { announce, attempt, toast } from "../ui/feedback.js";
import { areSidesOpen, choiceName } from "./opening.js";

/** A hint that takes longer is given up on, so that it can be asked for again. */
const PATIENCE_MS = 6000;

export class Hint {
  /** The position asked about, and the answer once there is one. */
  advice = new Observable(/** @type {{ position: string, action?: Action } | null} */ (null));

  /** @param {State} state */
  async ask(state) {
    if (contestRoom()) return toast(t("contest.noHints"));
    const position = positionOf(state);
    if (this.advice.value?.position === position) return;
    this.advice.set({ position });
    const answer = Promise.race([bestAction(state), tooLate()]);
    const action = await attempt(answer, { unavailable: "error.engineBusy" });
    if (this.advice.value?.position !== position) return;
    this.advice.set(action ? { position, action } : null);
    if (action) announce(actionText(state, action));
  }

  /**
   * @param {Snapshot} snapshot
   * @returns Nothing unless a hint was asked for in this position.
   */
  text(snapshot) {
    const advice = this.#about(snapshot);
    if (!advice) return null;
    return advice.action ? actionText(snapshot.state, advice.action) : t("hint.thinking");
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {Map<number, Note>}
   */
  notes(snapshot) {
    return hintNotes(this.#about(snapshot)?.action?.cell);
  }

  /** @param {Snapshot} snapshot */
  #about({ state, pending }) {
    const advice = this.advice.value;
    return !pending && state.turn && advice?.position === positionOf(state) ? advice : null;
  }
}

/** @param {State} state */
function positionOf({ moves, opening }) {
  return `${moves} ${opening?.chosen}`;
}

/**
 * In an opening the strongest move is no good advice, since the opponent would take its side.
 * @param {State} state
 * @returns {Promise<Action>}
 */
async function bestAction(state) {
  const { variant, moves, preset, opening } = state;
  if (!opening || !areSidesOpen(state)) return { cell: (await analyse(variant, moves)).best };
  const game = { variant, moves, preset: preset ?? 0, chosen: opening.chosen };
  return botAction(game, { level: "expert" });
}

/**
 * @param {State} state
 * @param {Action} action
 */
function actionText(state, { cell, choice }) {
  if (cell === undefined) return t("hint.take", { mark: choiceName(state, choice) });
  return t("hint.try", { cell: cellName(state, cell) });
}

/** @returns {Promise<never>} */
function tooLate() {
  return new Promise((_, reject) =>
    setTimeout(reject, PATIENCE_MS, new Refused({ code: "unavailable" })),
  );
}
