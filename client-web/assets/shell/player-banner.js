// A line under the header about the player: that they are a new guest, or should save their link.

/** @import { State } from "protocol" */
import { me, newGuest, onPush } from "../core/connection.js";
import { sidesIn } from "../core/rooms.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../i18n/i18n.js";
import { currentRoute } from "../router/router.js";
import { button, iconButton } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { loadIdentity } from "./private-link.js";

/** The pages with room for the offer, and no game to distract from. */
const OFFERED_ON = ["", "games"];

export function createPlayerBanner() {
  const element = h("div", { role: "status" });

  function render() {
    const reason = newGuest.value;
    if (reason) return show(t(`guest.${reason}`), null, () => newGuest.set(null));
    const due = recall("saveLink") === "due" && OFFERED_ON.includes(currentRoute.value);
    if (due) show(t("identity.saveWhy"), button(t("identity.save"), save), stopOffering);
    else patch(element);
  }

  /**
   * @param {string} text
   * @param {Element | null} action
   * @param {() => void} dismiss
   */
  function show(text, action, dismiss) {
    const close = iconButton("close", t("dialog.dismiss"), dismiss);
    patch(element, h("div", { class: "banner" }, h("p", {}, text), action, close));
  }

  async function save() {
    const identity = await loadIdentity();
    if (!identity) return toast(t("error.offline"));
    identity.showLinkToKeep(t("identity.save"));
    stopOffering();
  }

  function stopOffering() {
    remember("saveLink", `offered to ${me.value?.id}`);
    render();
  }

  onPush("state", (state) => isWorthKeeping(state) && protectPlayer());
  // The offer waits for the next page, so that it moves nothing under a finger.
  for (const observable of [newGuest, currentRoute]) observable.watch(render);
  return { element, render };
}

/** @param {State} state */
function isWorthKeeping(state) {
  return state.result && state.result.reason !== "aborted" && sidesIn(state).length === 1;
}

/** Not before there is something to lose, since Firefox puts the request to the person. */
function protectPlayer() {
  if (["due", `offered to ${me.value?.id}`].includes(recall("saveLink") ?? "")) return;
  remember("saveLink", "due");
  navigator.storage?.persist?.().catch(() => {});
}
