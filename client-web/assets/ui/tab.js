import { t } from "../i18n/i18n.js";
import { setAttributes } from "./dom.js";

/**
 * Names the browser's tab.
 * @param {string | null} title Null for the home page.
 * @param {{ urgent?: boolean }} [options] Whether the icon should call the player back.
 */
export function setTab(title, { urgent = false } = {}) {
  const full = title ? `${urgent ? "● " : ""}${title} · Noughts` : `Noughts · ${t("home.tab")}`;
  if (document.title !== full) document.title = full;
  const link = document.querySelector("link[rel=icon]");
  if (link) setAttributes(link, { href: urgent ? "icons/your-turn.svg" : "icons/icon.svg" });
}
