// The ways on from a room: after a result, and for someone who only watches.

/** @import { Mark, State } from "protocol" */
/** @import { Scene } from "./scene.js" */
import { groupPath } from "../core/groups.js";
import { sidesIn } from "../core/rooms.js";
import { changeSettings, settings } from "../core/settings.js";
import { otherMark } from "../core/variants.js";
import { shortName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { botName, highestBeaten, ladderOf, recordBeaten, stepOf } from "../parts/ladder.js";
import { findOpponent, startGame } from "../parts/start-game.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { takeSeat } from "./invitation.js";
import { isSpent, offerAction, withdrawButton } from "./offers.js";

/** @param {Scene} scene */
export function nextSteps(scene) {
  const { state } = scene;
  const [side] = sidesIn(state);
  // An offer of a rematch has its own buttons.
  const asked = state.offer && state.offer.by !== side;
  if (side && (!state.result || asked)) return null;
  const steps = tournamentSteps(state) ?? (side ? playerSteps(scene, side) : spectatorSteps(scene));
  return steps.some(Boolean) && h("div", { class: "next-steps row" }, steps);
}

/**
 * @param {Scene} scene
 * @param {Mark} side
 */
function playerSteps(scene, side) {
  const { state } = scene;
  const { variant, group, mode } = state;
  const clock = state.clock && {
    initial_ms: state.clock.initial_ms,
    increment_ms: state.clock.increment_ms,
  };
  const seekAgain = () =>
    findOpponent({ variant, clock, group, allow_bots: settings.value.allowBots });
  const bot = suggestedBot(state, side);
  const opponent = state.players[otherMark(side)];
  const gone = opponent && mode !== "bot" && !opponent.connected && !state.rematch;
  const mayRematch = opponent && !gone && !isSpent(state, "rematch");
  const rematch = rematchLink(state) || (mayRematch && rematchButton(scene));
  if (state.offer) return [rematch, withdrawButton(scene)];
  return [
    gone && h("p", { class: "gone muted" }, t("next.gone", { name: shortName(opponent) })),
    rematch,
    bot &&
      button(t("next.level", { level: botName(variant, bot) }), () => {
        changeSettings(bot);
        return startGame({ opponent: "bot", variant, clock, ...bot, side: settings.value.side });
      }),
    mode === "quick" &&
      button(t("next.opponent"), seekAgain, { kind: rematch ? undefined : "primary" }),
    (mode === "friend" || !rematch) && newGameLink(!rematch && mode !== "quick"),
  ];
}

/** @param {State} state */
function tournamentSteps({ tournament, group }) {
  if (!tournament || !group) return null;
  return [h("a", { class: "button primary", href: groupPath(group) }, t("tournament.back"))];
}

/** @param {Scene} scene */
function spectatorSteps(scene) {
  const { state, onNext, seatOnOffer } = scene;
  if (onNext) return [button(t("next.watch"), onNext)];
  if (state.status === "playing") return [];
  const hasFreeSeat = state.status === "waiting" && seatOnOffer;
  const first = hasFreeSeat
    ? button(t("invite.sit"), () => takeSeat(scene), { kind: "primary" })
    : rematchLink(state);
  return [
    first,
    !hasFreeSeat && newGameLink(!first),
    h("a", { class: "button", href: "watch" }, t("next.watch")),
  ];
}

/** @param {State} state */
function rematchLink({ rematch }) {
  return rematch && h("a", { class: "button primary", href: `r/${rematch}` }, t("next.game"));
}

/** @param {boolean} primary */
function newGameLink(primary) {
  return h("a", { class: primary ? "button primary" : "button", href: "./" }, t("next.new"));
}

/** @param {Scene} scene */
function rematchButton(scene) {
  const { offer } = scene.state;
  const send = offerAction(scene, "rematch");
  return button(t(offer ? "sent.rematch" : "next.rematch"), send || (() => {}), {
    kind: "primary",
    "aria-disabled": !send && "true",
  });
}

/**
 * One step up after a win, and one down after a loss.
 * @param {State} state
 * @param {Mark} side
 */
function suggestedBot(state, side) {
  const played = stepPlayed(state, side);
  const winner = state.result?.winner;
  if (played < 0 || !winner) return undefined;
  return ladderOf(state.variant)[played + (winner === side ? 1 : -1)];
}

/**
 * Notes a win against the bot, and says so if it is the player's best.
 * @param {State} state
 */
export function noteClimb(state) {
  const { variant, result } = state;
  const side = sidesIn(state).find((each) => each === result?.winner);
  const step = side ? stepPlayed(state, side) : -1;
  if (step <= highestBeaten(variant)) return;
  const level = botName(variant, ladderOf(variant)[step]);
  toast(recordBeaten(variant, step) ? t("next.best", { level }) : t("progress.unsaved"));
}

/**
 * @param {State} state
 * @param {Mark} side
 * @returns -1 unless it is a whole game against a bot of the ladder.
 */
function stepPlayed({ mode, variant, players, preset }, side) {
  const opponent = players[otherMark(side)];
  return mode === "bot" && opponent && !preset ? stepOf(variant, opponent) : -1;
}
