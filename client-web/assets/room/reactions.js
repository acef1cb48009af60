// The few things that players can say to each other.

import { Observable } from "../core/observable.js";
import { changeSettings, settings } from "../core/settings.js";
import { t } from "../i18n/i18n.js";
/** @import { Emote, Mark, State } from "protocol" */
/** @import { Transport } from "../core/transport.js" */
import { whoPlays } from "../parts/move-text.js";
import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { announce, attempt } from "../ui/feedback.js";

const SHOWN_MS = 4000;

/** @type {Record<Emote, string | null>} A face, or null for a phrase. */
const FACES = {
  smile: "🙂",
  think: "🤔",
  wow: "😮",
  clap: "👏",
  hello: null,
  good_luck: null,
  well_played: null,
  good_game: null,
  thanks: null,
  oops: null,
};

/** @param {Emote} emote */
export function emoteText(emote) {
  return FACES[emote] ?? t(`emote.${emote}`);
}

/**
 * What each side is saying just now.
 * @param {Transport} transport
 * @param {State} state
 * @param {AbortSignal} signal
 */
export function followReactions(transport, state, signal) {
  const emotes = new Observable(/** @type {Partial<Record<Mark, Emote>>} */ ({}));
  const timers = { x: 0, o: 0 };
  transport.onReaction(
    state.room,
    ({ by, emote }) => {
      if (!settings.value.reactions || !(emote in FACES)) return;
      emotes.set({ ...emotes.value, [by]: emote });
      announce(t("react.said", { mark: whoPlays(by, state), text: t(`emote.${emote}`) }));
      clearTimeout(timers[by]);
      timers[by] = setTimeout(() => emotes.set({ ...emotes.value, [by]: undefined }), SHOWN_MS);
    },
    signal,
  );
  return emotes;
}

/**
 * @param {Transport} transport
 * @param {string} room
 */
export function openReactions(transport, room) {
  const choice = (/** @type {Emote} */ emote) => {
    const send = () => {
      dialog.close();
      attempt(transport.request({ type: "react", room, emote }));
    };
    return button(emoteText(emote), send, { "aria-label": FACES[emote] && t(`emote.${emote}`) });
  };
  const emotes = /** @type {Emote[]} */ (Object.keys(FACES));
  const dialog = openDialog(
    t("react.title"),
    h("div", { class: "faces" }, emotes.filter((emote) => FACES[emote]).map(choice)),
    h("div", { class: "phrases" }, emotes.filter((emote) => !FACES[emote]).map(choice)),
    checkbox(t("settings.reactions"), settings.value.reactions, (reactions) =>
      changeSettings({ reactions }),
    ),
  );
}
