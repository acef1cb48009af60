// What the room asks of a player now: to answer an offer, to claim, or what to play next.

/** @import { Level, Mark, Offer, OfferKind, State } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Scene } from "./scene.js" */
import { sidesIn } from "../core/rooms.js";
import { changeSettings, LEVELS, settings } from "../core/settings.js";
import { otherMark } from "../core/variants.js";
import { levelName, seatName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { findOpponent, startGame } from "../parts/start-game.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/feedback.js";
import { secondsLeft } from "./status.js";

/** A countdown to a claim shows only this near its end, so that a long think is not nagged. */
const CLAIM_WARNING_S = 45;

/** @param {Scene} scene */
export function prompts(scene) {
  const { state } = scene;
  const [side] = sidesIn(state);
  const incoming = side && state.offer && state.offer.by !== side;
  return [
    state.offer && offerPrompt(scene, state.offer, side),
    side && claimPrompt(scene, side),
    state.result && !incoming && nextSteps(scene, side),
  ];
}

/**
 * @param {Scene} scene
 * @param {OfferKind} what
 */
export function makeOffer({ state: { room }, transport }, what) {
  return attempt(transport.request({ type: "offer", room, what }), { not_allowed: "offer.notNow" });
}

/**
 * @param {State} state
 * @param {Offer} offer
 */
export function offerText(state, { what, by }) {
  return t(`offer.${what}`, { name: seatName(state.players[by]) });
}

/**
 * @param {Scene} scene
 * @param {Offer} offer
 * @param {Mark | undefined} side
 */
function offerPrompt({ state, transport }, offer, side) {
  const { id, what, by } = offer;
  if (by === side) return what !== "rematch" && prompt("sent", t(`sent.${what}`));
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
  const claim = () => attempt(scene.transport.request({ type: "claim", room }));
  if (theirs === 0)
    return prompt("claim", t("claim.now"), button(t("claim.action"), claim, { kind: "primary" }));
  if (theirs <= CLAIM_WARNING_S) return prompt("claim", t("claim.soon", { seconds: theirs }));
  return mine <= CLAIM_WARNING_S && prompt("hurry", t("claim.againstYou", { seconds: mine }));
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

/**
 * @param {Scene} scene
 * @param {Mark | undefined} side
 */
function nextSteps(scene, side) {
  const { state } = scene;
  const { variant, group, mode, rematch } = state;
  const clock = state.clock && {
    initial_ms: state.clock.initial_ms,
    increment_ms: state.clock.increment_ms,
  };
  const seekAgain = () =>
    findOpponent({ variant, clock, group, allow_bots: settings.value.allowBots });
  const level = side && nextLevel(state, side);
  const steps = [
    rematch
      ? h("a", { class: "button primary", href: `r/${rematch}` }, t("next.game"))
      : side && rematchButton(scene),
    level &&
      button(t("next.level", { level: levelName(level, variant) }), () => {
        changeSettings({ level });
        startGame({ opponent: "bot", variant, clock, level, side: settings.value.side });
      }),
    side && mode === "quick" && button(t("next.opponent"), seekAgain),
  ];
  return steps.some(Boolean) && h("div", { class: "next-steps row" }, steps);
}

/** @param {Scene} scene */
function rematchButton(scene) {
  const { state } = scene;
  if (!state.players.x || !state.players.o)
    return h("a", { class: "button primary", href: "./" }, t("next.new"));
  const sent = state.offer?.what === "rematch";
  const onclick = () => sent || makeOffer(scene, "rematch");
  return button(t(sent ? "sent.rematch" : "next.rematch"), onclick, {
    kind: "primary",
    "aria-disabled": sent && "true",
  });
}

/**
 * @param {State} state
 * @param {Mark} side
 * @returns {Level | undefined}
 */
function nextLevel(state, side) {
  const played = LEVELS.indexOf(/** @type {Level} */ (state.players[otherMark(side)]?.bot));
  return played < 0 || state.result?.reason === "aborted" ? undefined : LEVELS[played + 1];
}
