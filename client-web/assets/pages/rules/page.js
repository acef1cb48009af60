// `rules`: where "Learn" leads. Each game's rules, and then the way to how the bot thinks.

import { NAMED_VARIANTS } from "../../core/variants.js";
import { variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { chosenBot } from "../../parts/ladder.js";
import { lessonLink, rulesList } from "../../parts/rules.js";
import { startGame } from "../../parts/start-game.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { setTab } from "../../ui/tab.js";

/** @param {HTMLElement} main */
export function mount(main) {
  setTab(t("rules.title"));
  main.append(
    h(
      "div",
      { class: "page lessons" },
      h("h1", {}, t("rules.title")),
      h("div", { class: "games-explained" }, NAMED_VARIANTS.map(gameCard)),
      h(
        "section",
        { class: "further card stack" },
        h("h2", {}, t("rules.further")),
        h("p", { class: "muted" }, t("rules.furtherText")),
        h("a", { class: "button primary", href: "learn" }, t("learn.title")),
      ),
    ),
  );
}

/** @param {string} variant */
function gameCard(variant) {
  const play = () => startGame({ opponent: "bot", variant, side: "x", ...chosenBot(variant) });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, variantName(variant)),
    variant === "ultimate" && lessonLink(),
    rulesList(variant),
    button(t("home.bot"), play, { icon: "bot" }),
  );
}
