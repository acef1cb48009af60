// The card over the board while a seat is free.

/** @import { Scene } from "./scene.js" */
import { markName, rulesText, seatName, termsText } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { notifyChoice } from "../parts/notifications.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt, toast } from "../ui/feedback.js";
import { linkBox } from "../ui/share.js";

/** @param {Scene} scene */
export function hostCard({ state }) {
  return h(
    "div",
    { class: "invitation card stack" },
    h("h2", {}, t("invite.title")),
    h("p", { class: "muted" }, t("invite.text")),
    linkBox(`r/${state.room}`, t("invite.link"), { qr: "button" }),
    notifyChoice(),
  );
}

/**
 * @param {Scene} scene
 * @param {() => void} onWatch
 */
export function guestCard(scene, onWatch) {
  const { state } = scene;
  const { x, o } = state.players;
  const seat = x ? "o" : "x";
  const part = state.opening
    ? !state.preset && t(`opening.seat.${seat}`)
    : t("invite.side", { mark: markName(seat, state) });
  return h(
    "div",
    { class: "invitation card stack" },
    h("h2", {}, t("invite.from", { name: seatName(x ?? o) })),
    h("p", {}, [termsText(state), part].filter(Boolean).join(" · ")),
    h("p", { class: "muted" }, rulesText(state.variant)),
    h(
      "div",
      { class: "row" },
      button(t("invite.play"), () => takeSeat(scene), { kind: "primary", icon: "play" }),
      button(t("invite.watch"), onWatch, { icon: "eye" }),
    ),
  );
}

/** @param {Scene} scene */
export async function takeSeat({ state, transport }) {
  const joined = await attempt(transport.request({ type: "join", room: state.room }), {
    not_allowed: "error.tooManyGames",
  });
  if (joined?.type === "joined" && joined.role === "spectator") toast(t("invite.taken"));
}
