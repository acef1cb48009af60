// Taking the player to a game that has begun for them.

import { lastWelcome, onPush } from "../core/connection.js";
import { cancelSeek, startQueue } from "../core/queue.js";
import { MARKS, sidesIn } from "../core/rooms.js";
import { explain, seatName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { interruptWith } from "../router/router.js";
import { toast } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { setTab } from "../ui/tab.js";

export function followMatches() {
  startQueue({
    onMatched(game) {
      const opponent = MARKS.find((mark) => !sidesIn(game).includes(mark)) ?? "o";
      goTo(game.room, t("mine.begun", { name: seatName(game.players[opponent]) }));
    },
    onFailed: (error) => toast(explain(error)),
    onExpired: () => toast(t("seek.expired")),
  });
  onPush("matched", ({ room, group }) => group && goToTournamentGame([room]));
  // The word may have come while this page had no connection.
  lastWelcome.watch((welcome) => goToTournamentGame(welcome?.tournament_rooms ?? []));
}

/** @param {string[]} rooms */
function goToTournamentGame(rooms) {
  const isThere = rooms.some((room) => location.pathname.endsWith(room));
  // A host who plays too does so in another tab, and the class keeps its projector.
  const isProjector = /[?&]screen\b/.test(location.search);
  if (rooms.length === 0 || isThere || isProjector) return;
  cancelSeek();
  goTo(rooms[0], t("seek.tournament"));
}

/**
 * @param {string} room
 * @param {string} news
 */
function goTo(room, news) {
  playSound("match");
  toast(news);
  setTab(news, { urgent: true });
  interruptWith(`r/${room}`);
}
