// Brief feedback: announcements for screen readers, and toasts that show for a moment.

/** @import { Explanations } from "../i18n/describe.js" */
import { explain } from "../i18n/describe.js";
import { h } from "./dom.js";
import { ignoreTapsBriefly } from "./steady.js";

const TOAST_MS = 4000;
const ANNOUNCEMENTS_KEPT = 5;

// Both regions outlive every page: screen readers miss changes to one that was just added.
const announcements = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
const toasts = h("div", { class: "toasts", role: "alert" });
export const feedbackRegions = [announcements, toasts];

/** @param {...string} sentences */
export function announce(...sentences) {
  announcements.append(
    h(
      "div",
      {},
      sentences.map((sentence) => h("p", {}, sentence)),
    ),
  );
  if (announcements.children.length > ANNOUNCEMENTS_KEPT) announcements.firstChild?.remove();
}

/**
 * @param {string} text
 * @param {{ href: string, label: string }} [link] A toast that has one stays long enough to follow it.
 */
export function toast(text, link) {
  const way =
    link && h("a", { href: link.href, onclick: () => void setTimeout(remove) }, link.label);
  const element = h("p", { class: "toast" }, text, way);
  const remove = () => element.remove();
  if (way) ignoreTapsBriefly(way);
  toasts.replaceChildren(element);
  setTimeout(remove, link ? 3 * TOAST_MS : TOAST_MS);
}

/**
 * Waits for a request, and tells the player why if it fails.
 * @template T
 * @param {Promise<T>} request
 * @param {Explanations} [explanations]
 * @returns {Promise<T | undefined>}
 */
export async function attempt(request, explanations) {
  try {
    return await request;
  } catch (error) {
    toast(explain(error, explanations));
  }
}
