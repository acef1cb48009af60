// `admin`: the operator's page, which a link that ends in `#key=…` opens.

/** @import { Visit } from "../../router/router.js" */
import { t } from "../../i18n/i18n.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { setTab } from "../../ui/tab.js";
import { textForm } from "../../ui/text-form.js";
import { adminKey, keyIn, useKey, wasRefused } from "./api.js";
import { overview } from "./overview.js";
import { playerFile } from "./player.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { query, signal }) {
  setTab(t("admin.title"));
  takeKeyFromAddress();
  let view = new AbortController();
  signal.addEventListener("abort", () => view.abort());
  adminKey.watch((key) => {
    view.abort();
    view = new AbortController();
    const hadFocus = main.contains(document.activeElement);
    main.replaceChildren(key ? unlocked(query.get("player"), view.signal) : locked());
    if (hadFocus) main.focus();
  }, signal);
}

/** Out of the address, and so out of the history and off the projector. */
function takeKeyFromAddress() {
  if (!location.hash) return;
  const key = keyIn(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
  useKey(key ?? "", !key);
}

/**
 * @param {string | null} player
 * @param {AbortSignal} signal
 */
function unlocked(player, signal) {
  const heading = player
    ? h("a", { href: "admin" }, t("admin.back"))
    : h("h1", {}, t("admin.title"));
  const lock = button(t("admin.lock"), () => useKey(""));
  return h(
    "div",
    { class: "page" },
    h("div", { class: "admin-heading" }, heading, lock),
    player ? playerFile(player, signal) : overview(signal),
  );
}

function locked() {
  const form = textForm({
    label: t("admin.paste"),
    action: t("admin.open"),
    onSubmit(pasted) {
      const key = keyIn(pasted);
      return key ? useKey(key) : t("admin.notALink");
    },
  });
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, t("admin.title")),
    h(
      "div",
      { class: "card stack" },
      wasRefused && h("p", { class: "warning", role: "alert" }, t("admin.refused")),
      h("p", {}, t("admin.howTo"), " ", h("code", {}, "noughts admin-link")),
      form.element,
    ),
  );
}
