// What the room asks of a player now: to choose a side, to answer an offer, or to claim the win.

import { sidesIn } from "../core/rooms.js";
import { otherMark } from "../core/variants.js";
import { t } from "../i18n/i18n.js";
/** @import { Mark, Offer } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Scene } from "./scene.js" */
import { whoPlays } from "../parts/move-text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/feedback.js";
import { mayMove } from "./model.js";
import { offerText, withdrawButton } from "./offers.js";
import { choiceButtons } from "./opening.js";
import { secondsLeft, withCountdown } from "./status.js";

/** A countdown to a claim shows only this near its end, so that a long think is not nagged. */
const CLAIM_WARNING_S = 45;

/**
 * There are none without a connection, since they could be neither answered nor trusted.
 * @param {Scene} scene
 */
export function prompts(scene) {
  const { state, cutOffAt } = scene;
  const [side] = sidesIn(state);
  if (cutOffAt !== null) return [];
  return [
    state.choices && mayMove(scene) && choicePrompt(scene),
    state.offer && offerPrompt(scene, state.offer, side),
    side && claimPrompt(scene, side),
  ].filter(Boolean);
}

/** @param {Scene} scene */
function choicePrompt(scene) {
  const { state, hint } = scene;
  const mark = whoPlays("o", state);
  const text = hint.text(scene) ?? withCountdown(scene, t("opening.movesNext", { mark }));
  return prompt("choice", text, choiceButtons(state, scene.choose));
}

/**
 * @param {Scene} scene
 * @param {Offer} offer
 * @param {Mark | undefined} side
 */
function offerPrompt(scene, offer, side) {
  const { state, transport } = scene;
  const { id, what, by } = offer;
  if (by === side)
    return what !== "rematch" && prompt("sent", t(`sent.${what}`), withdrawButton(scene));
  const answer = (/** @type {"accept" | "decline"} */ type) => () =>
    attempt(transport.request({ type, room: state.room, what, offer: id }), {
      not_allowed: "offer.gone",
    });
  const answers = side && [
    button(t("offer.accept"), answer("accept"), { kind: "primary" }),
    button(t("offer.decline"), answer("decline")),
  ];
  return prompt(`offer ${id}`, offerText(state, offer), answers);
}

/**
 * @param {Scene} scene
 * @param {Mark} side
 */
function claimPrompt(scene, side) {
  const { players, room } = scene.state;
  const [theirs, mine] = [otherMark(side), side].map((mark) => {
    const ms = players[mark]?.claimable_in_ms;
    return ms == null ? Infinity : secondsLeft(scene, ms);
  });
  if (scene.state.tournament) return forfeitPrompt(theirs, mine);
  const why = players[otherMark(side)]?.connected ? "silent" : "away";
  const claim = () => attempt(scene.transport.request({ type: "claim", room }));
  if (theirs === 0)
    return prompt(
      "claim",
      t(`claim.now.${why}`),
      button(t("claim.action"), claim, { kind: "primary" }),
    );
  if (theirs <= CLAIM_WARNING_S)
    return prompt("claim", t(`claim.soon.${why}`, { seconds: theirs }));
  if (mine === 0) return prompt("hurry", t("claim.overdue"));
  return mine <= CLAIM_WARNING_S && prompt("hurry", t("claim.againstYou", { seconds: mine }));
}

/**
 * A tournament's game needs no claim: the server ends it.
 * @param {number} theirs Seconds until the opponent forfeits.
 * @param {number} mine
 */
function forfeitPrompt(theirs, mine) {
  if (mine <= CLAIM_WARNING_S) return prompt("hurry", t("forfeit.mine", { seconds: mine }));
  return theirs <= CLAIM_WARNING_S && prompt("claim", t("forfeit.theirs", { seconds: theirs }));
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Child} [buttons]
 */
function prompt(key, text, buttons) {
  return h(
    "div",
    { class: "prompt", "data-key": key },
    h("p", {}, text),
    buttons && h("div", { class: "row" }, buttons),
  );
}
