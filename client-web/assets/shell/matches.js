// Taking the player to a game that has begun for them.

import { startQueue } from "../core/queue.js";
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
      const news = t("seek.matched", { name: seatName(game.players[opponent]) });
      playSound("match");
      toast(news);
      setTab(news, { urgent: true });
      interruptWith(`r/${game.room}`);
    },
    onFailed: (error) => toast(explain(error)),
    onExpired: () => toast(t("seek.expired")),
  });
}
