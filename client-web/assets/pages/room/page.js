// `r/{room}`: the invitation, the game and the replay.

/** @import { Transport } from "../../core/transport.js" */
/** @import { Visit } from "../../router/router.js" */
import { serverTransport } from "../../core/transport.js";
import { t } from "../../i18n/i18n.js";
import { isLocal } from "../../local/store.js";
import { localTransport } from "../../local/transport.js";
import { showRoom } from "../../room/show-room.js";
import { navigate, runsHere, setQuery } from "../../router/router.js";
import { setTab } from "../../ui/tab.js";

/** `?watch` is a link for spectators. With this value, a guest chose to watch, and may still sit. */
const FOR_NOW = "for-now";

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
  showRoom(main, transport, name, {
    signal,
    badge: isLocal(name) ? t("local.badge") : undefined,
    watchOnly: query.has("watch") && query.get("watch") !== FOR_NOW,
    watching: query.get("watch") === FOR_NOW,
    onWatch: () => setQuery({ watch: FOR_NOW }),
    onRematch: (room) => navigate(`r/${room}`),
    onReplay(replay) {
      if (!Number.isNaN(linkedMove)) replay.goTo(linkedMove);
      replay.cursor.watch(
        ({ ply }) => setQuery({ move: ply < replay.length ? ply : null }),
        signal,
      );
    },
  });
}
