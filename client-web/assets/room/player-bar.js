// One side's bar: who plays it, whether they are here, and their clock.

/** @import { Emote, Mark, Seat } from "protocol" */
/** @import { Snapshot } from "./model.js" */
import { sidesIn, THIS_DEVICE } from "../core/rooms.js";
import { isBlackAndWhite } from "../core/stones.js";
import { markName, ratingText, seatName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { programBadge } from "../parts/lists.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { markIcon } from "../ui/marks.js";
import { clockOf, shownTurn } from "./model.js";
import { areSidesOpen } from "./opening.js";
import { emoteText } from "./reactions.js";
import { personName } from "./series.js";

/**
 * @param {Snapshot} snapshot
 * @param {Mark} mark
 * @param {Emote} [emote]
 */
export function playerBar(snapshot, mark, emote) {
  const { state } = snapshot;
  const seat = state.players[mark];
  const mine = state.mode !== "self" && sidesIn(state).includes(mark);
  const away = seat?.connected === false && state.status === "playing";
  const isOpen = areSidesOpen(state);
  const score = state.series?.[mark];
  // Draws belong to both, and are shown once.
  const draws = mark === (sidesIn(state)[0] ?? "x") ? (state.series?.draws ?? 0) : 0;
  return h(
    "div",
    { class: `player ${mark}`, "data-key": mark, "data-to-move": shownTurn(snapshot) === mark },
    h(
      "span",
      {
        class: "player-mark",
        role: "img",
        "aria-label": isOpen ? t("opening.noSide") : markName(mark, state),
        "data-stone": isBlackAndWhite(state),
        "data-open": isOpen,
      },
      isOpen ? h("b", {}, "?") : markIcon(mark, state),
    ),
    h(
      "span",
      { class: "name", "data-covered": Boolean(emote) },
      state.mode === "self" ? h("strong", {}, personName(state, mark)) : name(seat),
      h(
        "span",
        { class: "seat-facts" },
        seat && programBadge(seat),
        mine && h("span", { class: "badge" }, t("seat.you")),
        away && h("span", { class: "badge away" }, t("seat.away")),
        seat && rating(seat),
        draws > 0 && h("span", { class: "badge draws" }, t("seat.draws", { count: draws })),
      ),
    ),
    emote && h("span", { class: "bubble", "data-key": emote }, emoteText(emote)),
    score != null &&
      h(
        "span",
        {
          class: "score",
          role: "img",
          "aria-label": t("seat.wins", { count: score }),
          title: t("seat.wins", { count: score }),
        },
        score,
      ),
    clock(snapshot, mark),
  );
}

/** @param {Seat | null | undefined} seat */
function name(seat) {
  if (!seat?.id || seat.id === THIS_DEVICE)
    return h(
      seat ? "strong" : "span",
      { class: seat ? "clipped" : "clipped muted" },
      seatName(seat),
    );
  return h(
    "a",
    { class: "clipped", href: `p/${seat.id}`, dir: "auto" },
    h("strong", {}, seatName(seat)),
  );
}

/** @param {Seat} seat */
function rating(seat) {
  const change = seat.rating_change;
  const signed = change != null && (change < 0 ? ` −${-change}` : ` +${change}`);
  return (
    seat.rating != null &&
    h("span", { class: "rating" }, ratingText(seat), signed && h("b", {}, signed))
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {Mark} mark
 */
function clock(snapshot, mark) {
  const time = clockOf(snapshot, mark);
  if (!time) return null;
  return h(
    "span",
    {
      class: "clock",
      role: "timer",
      "data-running": time.running,
      "data-paused": time.paused,
      "data-low": time.low,
    },
    time.paused && h("span", { role: "img", "aria-label": t("status.paused") }, icon("pause")),
    clockFace(time.ms),
  );
}

/**
 * As in 1:05:00 or 2:59, with tenths in the last ten seconds.
 * @param {number} ms
 */
function clockFace(ms) {
  if (ms < 10_000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
