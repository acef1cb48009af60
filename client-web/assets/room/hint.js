// The engine's advice, for games against the bot.

/** @import { State } from "protocol" */
/** @import { Note } from "../board/board.js" */
import { hintNotes } from "../board/hint-note.js";
import { Observable } from "../core/observable.js";
import { Refused } from "../core/refusal.js";
import { cellName } from "../core/variants.js";
import { analyse } from "../engine/answers.js";
import { t } from "../i18n/i18n.js";
import { contestRoom } from "../parts/fair-play.js";
import { announce, attempt, toast } from "../ui/feedback.js";

/** A hint that takes longer is given up on, so that it can be asked for again. */
const PATIENCE_MS = 6000;

export class Hint {
  /** The position asked about, as its moves, and the answer once there is one. */
  advice = new Observable(/** @type {{ moves: string, cell?: number } | null} */ (null));

  /** @param {State} state */
  async ask(state) {
    if (contestRoom()) return toast(t("contest.noHints"));
    const moves = state.moves.join();
    if (this.advice.value?.moves === moves) return;
    this.advice.set({ moves });
    const answer = Promise.race([analyse(state.variant, state.moves), tooLate()]);
    const analysis = await attempt(answer, { unavailable: "error.engineBusy" });
    if (this.advice.value?.moves !== moves) return;
    this.advice.set(analysis ? { moves, cell: analysis.best } : null);
    if (analysis) announce(t("hint.try", { cell: cellName(state, analysis.best) }));
  }

  /**
   * @param {number[]} moves
   * @returns The advice, if it is about this position.
   */
  about(moves) {
    return this.advice.value?.moves === moves.join() ? this.advice.value : null;
  }

  /**
   * @param {number[]} moves
   * @returns {Map<number, Note>}
   */
  notes(moves) {
    return hintNotes(this.about(moves)?.cell);
  }
}

/** @returns {Promise<never>} */
function tooLate() {
  return new Promise((_, reject) =>
    setTimeout(reject, PATIENCE_MS, new Refused({ code: "unavailable" })),
  );
}
