// `watch`: the most watched live game, then the next; with none live, recent games replayed.

/** @import { GamePage, Summary } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { get } from "../../core/http.js";
import { followLobby } from "../../core/lobby.js";
import { serverTransport } from "../../core/transport.js";
import { t } from "../../i18n/i18n.js";
import { showRoom } from "../../room/show-room.js";
import { homeLink, loading, notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";

/** How long a result stays up before the next game. */
const LINGER_MS = 4000;

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { signal }) {
  /** @type {Summary[]} */
  let live = [];
  /** @type {Summary[]} */
  let toReplay = [];
  /** @type {{ room?: string, live: boolean, stop: AbortController } | undefined} */
  let showing;

  async function showNext() {
    const game = live.find(({ room }) => room !== showing?.room);
    showing?.stop.abort();
    const now = { room: game?.room, live: Boolean(game), stop: new AbortController() };
    showing = now;
    if (!game && toReplay.length === 0) toReplay = await recentGames();
    if (now.stop.signal.aborted) return;
    now.room ??= toReplay.shift()?.room;
    if (now.room) showGame(main, now.room, now.live, now.stop.signal, showNext);
    else main.replaceChildren(notice("h1", t("watch.empty"), t("watch.emptyText"), homeLink()));
  }

  setTab(t("nav.watch"));
  main.append(loading());
  signal.addEventListener("abort", () => showing?.stop.abort());
  followLobby({}, signal, ({ playing }) => {
    live = playing;
    if (!showing || (!showing.live && live.some(({ room }) => room !== showing?.room))) showNext();
  });
}

/**
 * @param {HTMLElement} main
 * @param {string} room
 * @param {boolean} live
 * @param {AbortSignal} signal
 * @param {() => void} onDone
 */
function showGame(main, room, live, signal, onDone) {
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  showRoom(main, serverTransport, room, {
    signal,
    watchOnly: true,
    badge: t(live ? "watch.live" : "watch.replay"),
    onReplay(replay) {
      if (!live) replay.toggle();
      // Whoever steps back through the game keeps it until they return to its end.
      replay.cursor.watch(({ ply }) => {
        clearTimeout(timer);
        if (ply === replay.length) timer = setTimeout(onDone, LINGER_MS);
      }, signal);
    },
  });
}

async function recentGames() {
  /** @type {GamePage | null} */
  const page = await get("games").catch(() => null);
  return page?.games.filter((game) => game.ply > 0) ?? [];
}
