// The engine's advice, for games against the bot.

/** @import { State } from "protocol" */
/** @import { Note } from "../board/board.js" */
/** @import { Transport } from "../core/transport.js" */
import { Observable } from "../core/observable.js";
import { cellName } from "../core/variants.js";
import { t } from "../i18n/i18n.js";
import { svg } from "../ui/dom.js";
import { announce, attempt } from "../ui/feedback.js";

export class Hint {
  /** The position asked about, as its moves, and the answer once there is one. */
  advice = new Observable(/** @type {{ moves: string, cell?: number } | null} */ (null));

  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /** @param {State} state */
  async ask(state) {
    const moves = state.moves.join();
    if (this.advice.value?.moves === moves) return;
    this.advice.set({ moves });
    const analysis = await attempt(this.#transport.analyse(state.variant, state.moves));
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
    const cell = this.about(moves)?.cell;
    const draw = () => svg("rect", { class: "hint", x: 12, y: 12, width: 76, height: 76, rx: 16 });
    return new Map(cell === undefined ? [] : [[cell, { label: t("hint.label"), draw }]]);
  }
}
