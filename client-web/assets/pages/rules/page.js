// `rules`: where "Learn" leads. Each game's rules, and then the way to how the bot thinks.

/** @import { Visit } from "../../router/router.js" */
import { FIVE_RULES } from "../../core/variants.js";
import { rulesText, variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { fiveRulesChoice } from "../../parts/five-rules.js";
import { chosenBot } from "../../parts/ladder.js";
import { lessonLink, rulesList } from "../../parts/rules.js";
import { startGame } from "../../parts/start-game.js";
import { runsHere, setQuery } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { setTab } from "../../ui/tab.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { query }) {
  const fiveRules = FIVE_RULES.find((name) => name === query.get("variant")) ?? "gomoku";
  setTab(t("rules.title"));
  runsHere.set(true);
  main.append(
    h(
      "div",
      { class: "page lessons" },
      h("h1", {}, t("rules.title")),
      h(
        "div",
        { class: "games-explained" },
        gameCard("classic"),
        gameCard("ultimate"),
        gomokuCard(fiveRules),
      ),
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
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, variantName(variant)),
    variant === "ultimate" && lessonLink(),
    rulesList(variant),
    playButton(variant),
  );
}

/** @param {string} first The rules to show at first. */
function gomokuCard(first) {
  const card = h("section", { class: "card stack" });
  const choose = (/** @type {string} */ variant) => {
    setQuery({ variant });
    show(variant);
  };
  const show = (/** @type {string} */ variant) =>
    patch(
      card,
      h("h2", {}, variantName("gomoku")),
      fiveRulesChoice(variant, choose),
      h("p", { class: "muted" }, rulesText(variant)),
      rulesList(variant),
      playButton(variant),
    );
  show(first);
  return card;
}

/** @param {string} variant */
function playButton(variant) {
  const play = () => startGame({ opponent: "bot", variant, side: "x", ...chosenBot(variant) });
  return button(t("home.bot"), play, { icon: "bot" });
}
