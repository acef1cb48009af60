// Leads both players through Swap2: placing the first stones, and choosing a side.

import { MARKS, sidesIn } from "../core/rooms.js";
import { otherMark } from "../core/variants.js";
import { markName, seatName, shortName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
/** @import { Choice, Mark, State } from "protocol" */
/** @import { Snapshot } from "./model.js" */
import { whoPlays } from "../parts/move-text.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { markIcon } from "../ui/marks.js";
import { shownMoves, shownPlacing } from "./model.js";
import { personName } from "./series.js";

/** @param {Choice | undefined} choice */
const sideChosen = (choice) => MARKS.find((mark) => mark === choice);

/**
 * Whether nobody knows yet who will play which side.
 * @param {State} state
 */
export function areSidesOpen({ opening }) {
  return Boolean(opening) && !sideChosen(opening?.chosen.at(-1));
}

/**
 * What to call one of two people at one device.
 * @param {State} state
 * @param {Mark} seat
 */
export function sideName(state, seat) {
  return areSidesOpen(state) ? personName(state, seat) : whoPlays(seat, state);
}

/**
 * @param {Snapshot} snapshot
 * @param {Mark} turn
 */
export function openingHeadline(snapshot, turn) {
  const { state } = snapshot;
  const step = shownPlacing(snapshot).length > 0 ? "place" : "choose";
  if (state.mode === "self") return t(`opening.${step}.other`, { name: personName(state, turn) });
  if (sidesIn(state).includes(turn)) return t(`opening.${step}.you`);
  return t(`opening.${step}.other`, { name: seatName(state.players[turn]) });
}

/**
 * What this step is, and what follows it.
 * @param {Snapshot} snapshot
 * @param {Mark} turn
 */
export function openingAdvice(snapshot, turn) {
  const { state } = snapshot;
  const placing = shownPlacing(snapshot);
  if (placing.length === 0)
    return t(state.opening?.chosen.length ? "opening.sideOnly" : "opening.sideOrStones");
  const [sides, placed] = [sidesIn(state), shownMoves(snapshot).length];
  const reader = sides.includes(turn) ? "placer" : sides.length > 0 ? "chooser" : "spectator";
  const stone = { number: placed + 1, total: placed + placing.length };
  return t(`opening.stone.${reader}`, { ...stone, mark: markName(placing[0], state) });
}

/**
 * @param {State} state
 * @param {Choice} choice
 */
export function choiceName(state, choice) {
  const side = sideChosen(choice);
  return side ? markName(side, state) : t("opening.placeTwo");
}

/**
 * @param {State} state
 * @param {(choice: Choice) => Promise<unknown>} choose
 */
export function choiceButtons(state, choose) {
  const chosenAlready = /** @type {const} */ ("opening.chosenAlready");
  const explanations = { illegal_move: chosenAlready, not_your_turn: chosenAlready };
  return state.choices?.map((choice) => {
    const side = sideChosen(choice);
    const label = [side && markIcon(side, state), choiceName(state, choice)];
    return button(label, () => attempt(choose(choice), explanations), { "data-key": choice });
  });
}

/**
 * What was chosen between two states, as the reader needs to hear it.
 * @param {State} old
 * @param {State} state
 */
export function choiceNews(old, state) {
  const chosen = state.opening?.chosen ?? [];
  if (chosen.length <= (old.opening?.chosen.length ?? 0)) return;
  const sides = sidesIn(state);
  const side = sideChosen(chosen.at(-1));
  // Whoever adds stones stays in their seat, and it is still their turn.
  const chooser = side ?? old.turn;
  if (!chooser) return;
  const name =
    state.mode === "self" ? personName(state, chooser) : shortName(state.players[chooser]);
  if (!side) return sides.includes(chooser) ? undefined : t("opening.addsTwo", { name });
  const mark = markName(side, state);
  if (sides.length !== 1) return t("opening.chose", { name, mark });
  if (sides.includes(side)) return t("opening.youChose", { mark });
  return t("opening.leftYou", { name, mark: markName(otherMark(side), state) });
}
