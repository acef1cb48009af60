// The bar at the top of every page.

/** @import { Key } from "../i18n/language.js" */
import { me } from "../core/connection.js";
import { changeSettings, settings } from "../core/settings.js";
import { LANGUAGES, languageCode, t, translateName } from "../i18n/i18n.js";
import { currentRoute, main } from "../router/router.js";
import { button, iconButton } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { markIcon } from "../ui/marks.js";
import { ignoreTapsBriefly } from "../ui/steady.js";

/** @type {[route: string, label: Key][]} */
const LINKS = [
  ["", "nav.play"],
  ["puzzles", "nav.puzzles"],
  ["watch", "nav.watch"],
  ["games", "nav.games"],
  ["leaderboard", "nav.leaderboard"],
  ["groups", "nav.groups"],
  ["analysis", "analysis.title"],
  ["rules", "nav.learn"],
];

export function createHeader() {
  const header = h("header", { class: "header" });
  /** On narrow screens the links fold into a menu. */
  let open = false;
  const setOpen = (/** @type {boolean} */ now) => {
    // The second half of a double tap on a link would land on the page under the menu.
    if (!now) ignoreTapsBriefly(main);
    open = now;
    render();
  };
  const render = () =>
    patch(
      header,
      h(
        "a",
        { class: "brand", href: "./" },
        markIcon("x"),
        markIcon("o"),
        h("span", {}, "Noughts"),
      ),
      languageSwitch(),
      soundSwitch(),
      iconButton(open ? "close" : "menu", t("nav.menu"), () => setOpen(!open), {
        "data-key": "menu",
        "aria-expanded": String(open),
      }),
      h(
        "nav",
        { "data-open": open },
        LINKS.map(([route, label]) => link(route, t(label))),
        profileLink(),
      ),
    );

  for (const observable of [me, settings, currentRoute]) observable.watch(render);
  addEventListener("click", (event) => {
    const onMenuButton = event
      .composedPath()
      .some((node) => node instanceof HTMLElement && node.dataset.key === "menu");
    if (open && !onMenuButton) setOpen(false);
  });
  addEventListener("keydown", (event) => open && event.key === "Escape" && setOpen(false));
  return { element: header, render };
}

/**
 * @param {string} route
 * @param {...(string | Element)} label
 */
function link(route, ...label) {
  return h(
    "a",
    { href: route || "./", "aria-current": route === currentRoute.value && "page" },
    label,
  );
}

function profileLink() {
  const name = me.value ? translateName(me.value.name) : t("nav.settings");
  return link("me", icon("person"), h("span", { class: "clipped" }, name));
}

/** Named in the language that it leads to, for a reader who cannot read this one. */
function languageSwitch() {
  const codes = Object.keys(LANGUAGES);
  const next = codes[(codes.indexOf(languageCode()) + 1) % codes.length];
  const { name, tag } = LANGUAGES[next];
  return button(name, () => changeSettings({ language: next }), { kind: "quiet", lang: tag });
}

function soundSwitch() {
  const { sound } = settings.value;
  const toggle = () => changeSettings({ sound: !sound });
  return iconButton(sound ? "sound" : "muted", t("settings.sound"), toggle, {
    "aria-pressed": String(sound),
  });
}
