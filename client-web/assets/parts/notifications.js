// The system's notifications, for a player who asked for them. They need an open tab.

import { changeSettings, settings } from "../core/settings.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../i18n/i18n.js";
import { navigate } from "../router/router.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";

const AVAILABLE = isSecureContext && "Notification" in window && "permission" in Notification;
const THIS_TAB = String(Math.random());

/** A hidden tab must not call for a player who is looking at another. */
export function trackVisibleTab() {
  const record = () => {
    if (!document.hidden) remember("visibleTab", THIS_TAB);
    else if (recall("visibleTab") === THIS_TAB) remember("visibleTab", "");
  };
  record();
  document.addEventListener("visibilitychange", record);
}

/** The checkbox that asks for them, where the browser has any. */
export function notifyChoice() {
  const onchange = async (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const wanted = target.checked;
    const notify = wanted && (await Notification.requestPermission?.()) === "granted";
    target.checked = notify;
    changeSettings({ notify });
    if (wanted && !notify) toast(t("mine.blocked"));
  };
  const input = h("input", { type: "checkbox", checked: isWanted(), onchange });
  return AVAILABLE && h("label", { class: "check", "data-key": "notify" }, input, t("mine.notify"));
}

/**
 * @param {string} text
 * @param {string} room Where a tap on it leads. It replaces any earlier one about that room.
 */
export async function notify(text, room) {
  if (!isWanted() || !document.hidden || recall("visibleTab")) return;
  const url = new URL(`r/${room}`, document.baseURI).href;
  const options = { body: text, tag: room, renotify: true, icon: "icons/icon-192.png", data: url };
  try {
    const notification = new Notification("Noughts", options);
    notification.onclick = () => {
      notification.close?.();
      focus();
      navigate(url);
    };
  } catch {
    // Phones show them only through a service worker.
    const worker = await navigator.serviceWorker?.getRegistration();
    await worker?.showNotification?.("Noughts", options).catch(() => {});
  }
}

function isWanted() {
  return AVAILABLE && settings.value.notify && Notification.permission === "granted";
}
