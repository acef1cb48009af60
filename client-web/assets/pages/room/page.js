// `r/{room}`: the invitation, the game and the replay.

/** @import { Transport } from "../../core/transport.js" */
/** @import { Visit } from "../../router/router.js" */
import { groupPath } from "../../core/groups.js";
import { sidesIn } from "../../core/rooms.js";
import { serverTransport } from "../../core/transport.js";
import { t } from "../../i18n/i18n.js";
import { isLocal } from "../../local/store.js";
import { localTransport } from "../../local/transport.js";
import { showRoom } from "../../room/show-room.js";
import { navigate, runsHere, setQuery } from "../../router/router.js";
import { setTab } from "../../ui/tab.js";

/** `?watch` is a link for spectators. With this value, a guest chose to watch, and may still sit. */
const FOR_NOW = "for-now";
/** How long a tournament game's result stays up. A pairing's second game begins sooner. */
const BACK_TO_TABLE_MS = 4500;

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 * @param {Transport} [transport]
 */
export function mount(
  main,
  { name, query, signal },
  transport = isLocal(name) ? localTransport : serverTransport,
) {
  setTab(t("page.loading"));
  runsHere.set(isLocal(name));
  const linkedMove = Number.parseInt(query.get("move") ?? "", 10);
  let leaving = 0;
  signal.addEventListener("abort", () => clearTimeout(leaving));
  showRoom(main, transport, name, {
    signal,
    badge: isLocal(name) ? t("local.badge") : undefined,
    watchOnly: query.has("watch") && query.get("watch") !== FOR_NOW,
    watching: query.get("watch") === FOR_NOW,
    onWatch: () => setQuery({ watch: FOR_NOW }),
    onRematch: (room) => navigate(`r/${room}`),
    onEnd(state) {
      const { tournament, group } = state;
      if (tournament && group && sidesIn(state).length > 0)
        leaving = setTimeout(() => navigate(groupPath(group)), BACK_TO_TABLE_MS);
    },
    onReplay(replay) {
      if (!Number.isNaN(linkedMove)) replay.goTo(linkedMove);
      replay.cursor.watch(({ ply }) => {
        setQuery({ move: ply < replay.length ? ply : null });
        // Whoever steps back through the game wants to stay.
        if (ply < replay.length) clearTimeout(leaving);
      }, signal);
    },
  });
}
