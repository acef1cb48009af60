import { cancelSeek, seeking } from "../core/queue.js";
import { termsText } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { chosenBot } from "../parts/ladder.js";
import { startGame } from "../parts/start-game.js";
import { button, iconButton } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";

const OFFER_BOT_AFTER_MS = 4000;

/** Shows on every page that the player is in the queue, and offers the bot for the wait. */
export function createSeekBar() {
  const element = h("aside", { class: "seek-bar" });
  let offerBot = false;
  let timer = 0;

  function render() {
    const seek = seeking.value;
    element.hidden = !seek;
    document.body.toggleAttribute("data-seeking", Boolean(seek));
    if (!seek) return;
    const variant = seek.variant ?? "classic";
    const playBot = () => {
      offerBot = false;
      render();
      // Untimed, so that leaving it for the match loses nothing.
      startGame({ opponent: "bot", variant, ...chosenBot(variant) });
    };
    element.setAttribute("aria-label", t("seek.looking"));
    patch(
      element,
      h("span", { class: "pulse" }),
      h(
        "p",
        { class: "list-text" },
        h("strong", {}, t("seek.looking")),
        h("span", { class: "seek-terms clipped" }, termsText({ ...seek, variant })),
      ),
      offerBot && button(t("seek.bot"), playBot),
      iconButton("close", t("seek.cancel"), cancelSeek),
    );
  }

  seeking.watch((seek) => {
    clearTimeout(timer);
    offerBot = false;
    render();
    if (!seek) return;
    announce(t("seek.looking"));
    timer = setTimeout(() => {
      offerBot = true;
      render();
    }, OFFER_BOT_AFTER_MS);
  });
  return { element, render };
}
