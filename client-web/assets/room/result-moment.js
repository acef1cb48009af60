// The moment at which a game ends: its result, large, over the board.

/** @import { Snapshot } from "./model.js" */
import { h } from "../ui/dom.js";
import { markIcon } from "../ui/marks.js";
import { resultSound } from "./cues.js";
import { areSidesOpen } from "./opening.js";
import { headline } from "./status.js";

/** As long as the stylesheet's animation. */
const SHOWN_MS = 2800;
const CONFETTI = 24;

/**
 * It takes no taps and leaves by itself. Screen readers are told the result in other ways.
 * @param {HTMLElement} stage
 * @param {Snapshot} snapshot
 */
export function showResultMoment(stage, snapshot) {
  const { result } = snapshot.state;
  if (!result || result.reason === "aborted") return;
  const isWin = resultSound(snapshot.state, result) === "win";
  const marks = (
    result.winner && !areSidesOpen(snapshot.state)
      ? [result.winner]
      : /** @type {const} */ (["x", "o"])
  ).map((mark) => markIcon(mark, snapshot.state));
  const confetti = isWin && Array.from({ length: CONFETTI }, (_, index) => piece(index));
  const moment = h(
    "div",
    { class: "result-moment", "aria-hidden": "true" },
    confetti,
    h("div", { class: "result-card", "data-text": headline(snapshot) }, h("span", {}, marks)),
  );
  stage.append(moment);
  setTimeout(() => moment.remove(), SHOWN_MS);
}

/** @param {number} index */
function piece(index) {
  const element = h("span", { class: `confetti ${index % 2 ? "o" : "x"}` });
  element.style.setProperty("--angle", `${(360 * index) / CONFETTI}deg`);
  element.style.setProperty("--reach", `${4.5 + (index % 3)}em`);
  return element;
}
