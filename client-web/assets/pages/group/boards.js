// The games of a round, or of free play, as small live boards.

/** @import { Mark, Summary } from "protocol" */
/** @import { Group } from "./group.js" */
import { MARKS } from "../../core/rooms.js";
import { seatName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { thumbnail } from "../../parts/lists.js";
import { h } from "../../ui/dom.js";
import { markIcon } from "../../ui/marks.js";
import { fittedName } from "./tables.js";
import { namesIn } from "./words.js";

/**
 * @typedef {object} Meeting Two players who face each other.
 * @property {string} key
 * @property {{ id: string, name: string, points?: number, mark?: Mark }[]} players
 * @property {string | null} [room] The game that they are playing now.
 * @property {Summary} [game] Its board, if the lobby has it.
 * @property {boolean} [finished]
 */

/**
 * This round's pairings or, outside a tournament, the games under way.
 * @param {Group} group
 * @returns {Meeting[]}
 */
export function meetingsIn({ running, lobby }) {
  const live = lobby?.playing ?? [];
  // Oldest first, so that a board keeps its place when others begin.
  if (!running) return [...live].sort((a, b) => a.created_at_ms - b.created_at_ms).map(freeMeeting);
  const nameOf = namesIn(running);
  return running.pairings.map(({ players, points, room, finished }) => {
    const game = live.find((each) => each.room === room);
    return {
      key: players.join(),
      players: players.map((id, index) => ({
        id,
        name: nameOf(id),
        points: points[index],
        mark: MARKS.find((mark) => game?.players[mark]?.id === id),
      })),
      room,
      game,
      finished,
    };
  });
}

/**
 * @param {Summary} game
 * @returns {Meeting}
 */
function freeMeeting(game) {
  const players = MARKS.map((mark) => ({
    id: game.players[mark]?.id ?? "",
    name: seatName(game.players[mark]),
    mark,
  }));
  return { key: game.room, players, room: game.room, game };
}

/**
 * @param {Meeting} meeting
 * @param {Element | false} [action] Goes under the card.
 */
export function meetingCard({ key, players, room, game, finished }, action) {
  const picture = game
    ? thumbnail(game)
    : h("span", { class: "no-board" }, t(finished ? "tournament.paired.done" : "outcome.playing"));
  const lines = players.map(({ name, points, mark }) =>
    h(
      "span",
      { class: "card-player" },
      mark && markIcon(mark, game),
      fittedName(name),
      points !== undefined && h("b", {}, points),
    ),
  );
  const card = room
    ? h("a", { class: "game-card", href: `r/${room}` }, picture, lines)
    : h("div", { class: "game-card" }, picture, lines);
  return h("li", { "data-key": key }, card, action);
}
