// The ways into a game, for any page to offer.

/** @import { Create, Seek } from "protocol" */
import { connectionStatus, request, unsubscribe } from "../core/connection.js";
import { seek } from "../core/queue.js";
import { isRefusal } from "../core/refusal.js";
import { createRoom } from "../core/rooms.js";
import { isLocal, removeGame } from "../local/store.js";
import { navigate, prefetch, watchForInterruption } from "../router/router.js";
import { attempt } from "../ui/feedback.js";

/** A game that needs no server waits only this long for a connection. */
const SHORT_WAIT_MS = 1500;

let starting = false;

/**
 * Makes a room and goes there. A second call meanwhile, as from a double tap, is dropped, and so
 * is the room if a match arrives first.
 * @param {Create} options
 * @param {number} [firstMove]
 */
export async function startGame(options, firstMove) {
  const outranked = watchForInterruption();
  if (starting || outranked()) return;
  starting = true;
  prefetch("r/*");
  const room = await attempt(makeRoom(options, firstMove), { not_allowed: "error.tooManyGames" });
  if (room && !isLocal(room) && firstMove !== undefined && !outranked())
    await attempt(request({ type: "move", room, ply: 0, cell: firstMove }));
  if (room && outranked()) discard(room);
  else if (room) await navigate(`r/${room}`);
  starting = false;
}

/**
 * On the server, where a game can be watched. Without one, on this device if it needs nobody else.
 * @param {Create} options
 * @param {number} [firstMove] Played only in a room on this device.
 */
async function makeRoom(options, firstMove) {
  if (options.opponent !== "bot" && options.opponent !== "self") return createRoom(options);
  const onDevice = () =>
    import("../local/transport.js")
      .then(({ createLocalRoom }) => createLocalRoom(options, firstMove))
      .catch(() => null);
  // With no offline copy of the client, the server's return is the only hope.
  if (connectionStatus.value === "lost") return (await onDevice()) ?? createRoom(options);
  try {
    return await createRoom(options, SHORT_WAIT_MS);
  } catch (error) {
    const room = isRefusal(error, "offline", "unavailable") && (await onDevice());
    if (!room) throw error;
    return room;
  }
}

/** @param {string} room */
function discard(room) {
  if (isLocal(room)) return removeGame(room);
  // Refused if the bot has opened already. The game then waits under My games.
  request({ type: "cancel", room }).catch(() => {});
  unsubscribe({ type: "leave", room });
}

/** @param {Seek} wanted */
export function findOpponent(wanted) {
  prefetch("r/*");
  attempt(seek(wanted), { not_allowed: "error.tooManyGames" });
}
