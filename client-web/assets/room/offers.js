// Draws, takebacks and rematches: making an offer, and what became of one.

/** @import { Offer, OfferKind, State } from "protocol" */
/** @import { Scene } from "./scene.js" */
import { sidesIn } from "../core/rooms.js";
import { shortName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";

/** The room and id of the offer that this page last withdrew. */
let withdrawn = "";

/**
 * @param {Scene} scene
 * @param {OfferKind} what
 * @returns What makes the offer, or false if it would be refused.
 */
export function offerAction({ state, transport, cutOffAt }, what) {
  const possible = cutOffAt === null && !state.offer && !isSpent(state, what);
  const send = () =>
    attempt(transport.request({ type: "offer", room: state.room, what }), {
      not_allowed: "offer.notNow",
    });
  return possible && send;
}

/**
 * Whether earlier offers, declined or withdrawn, rule this one out.
 * @param {State} state
 * @param {OfferKind} what
 */
export function isSpent(state, what) {
  return sidesIn(state).some((side) => state.players[side]?.spent_offers?.includes(what));
}

/** @param {Scene} scene */
export function withdrawButton({ state: { room, offer }, transport }) {
  return button(t("offer.withdraw"), () => {
    withdrawn = `${room} ${offer?.id}`;
    return attempt(transport.request({ type: "withdraw", room }));
  });
}

/**
 * @param {State} state
 * @param {Offer} offer
 */
export function offerText(state, { what, by }) {
  return t(`offer.${what}`, { name: shortName(state.players[by]) });
}

/**
 * No message says how an offer ended, so this tells it from what else changed.
 * @param {State} old
 * @param {State} state
 * @returns {string | undefined} Nothing if there is nothing to say.
 */
export function offerOutcome(old, state) {
  const sides = sidesIn(old);
  if (state.takebacks > old.takebacks) return t("news.takeback");
  if (!old.offer || state.offer?.id === old.offer.id || sides.length === 0) return;
  if (state.rematch || state.status !== old.status) return;
  const mine = sides.includes(old.offer.by);
  const hasChosen = state.opening?.chosen.length !== old.opening?.chosen.length;
  if (state.board !== old.board || hasChosen) return mine ? t("offer.passedOver") : undefined;
  if (!mine) return t("offer.gone");
  if (withdrawn === `${state.room} ${old.offer.id}`) return;
  return t(isSpent(state, old.offer.what) ? "offer.declined" : "offer.gone");
}
