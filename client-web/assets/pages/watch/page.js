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

/** How long a result, or a deserted game, stays up before the next. */
const LINGER_MS = 4000;

/** @typedef {{ room?: string, live: boolean, over: boolean, stop: AbortController }} Showing */

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { signal }) {
  /** @type {Summary[]} */
  let live = [];
  /** @type {Summary[]} */
  let toReplay = [];
  /** Live games that the viewer passed over, which do not cut a replay short. @type {Set<string | undefined>} */
  const passed = new Set();
  /** @type {Showing | undefined} */
  let showing;

  const unseen = () => live.find(({ room }) => room !== showing?.room && !passed.has(room));

  async function showNext() {
    // Once all the others have been passed over, they get another turn.
    if (!unseen()) for (const room of passed) if (room !== showing?.room) passed.delete(room);
    const game = unseen();
    showing?.stop.abort();
    const now = { room: game?.room, live: Boolean(game), over: false, stop: new AbortController() };
    showing = now;
    if (!game && toReplay.length === 0) toReplay = await recentGames();
    if (now.stop.signal.aborted) return;
    now.room ??= toReplay.shift()?.room;
    if (now.room) showGame(main, now.room, now, { onDone: showNext, onSkip: skip });
    // With nothing to replay, a game that was passed over is better than none.
    else if (live.some(({ room }) => passed.has(room))) showNext();
    else main.replaceChildren(notice("h1", t("watch.empty"), t("watch.emptyText"), homeLink()));
  }

  function skip() {
    if (showing?.live) passed.add(showing.room);
    return showNext();
  }

  setTab(t("nav.watch"));
  main.append(loading());
  let leaving = 0;
  signal.addEventListener("abort", () => {
    showing?.stop.abort();
    clearTimeout(leaving);
  });
  /** Whether both players have left the game on show. */
  const isDeserted = () =>
    showing?.live && !showing.over && !live.some(({ room }) => room === showing?.room);
  followLobby({}, signal, ({ playing }) => {
    const wasDeserted = isDeserted();
    live = playing.filter(({ players }) =>
      [players.x, players.o].some((seat) => seat?.id && seat.connected),
    );
    if (!showing || (!showing.live && unseen())) showNext();
    else if (isDeserted() && !wasDeserted) {
      clearTimeout(leaving);
      leaving = setTimeout(() => isDeserted() && showNext(), LINGER_MS);
    }
  });
}

/**
 * @param {HTMLElement} main
 * @param {string} room
 * @param {Showing} showing
 * @param {{ onDone(): void, onSkip(): void }} handlers
 */
function showGame(main, room, showing, { onDone, onSkip }) {
  const {
    live,
    stop: { signal },
  } = showing;
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  showRoom(main, serverTransport, room, {
    signal,
    watchOnly: true,
    badge: t(live ? "watch.live" : "watch.replay"),
    onNext: onSkip,
    onReplay(replay) {
      showing.over = true;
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
