// The ways into a game, for any page to offer.

/** @import { Create, Seek } from "protocol" */
import { request, unsubscribe } from "../core/connection.js";
import { seek } from "../core/queue.js";
import { createRoom } from "../core/rooms.js";
import { navigate, prefetch, watchForInterruption } from "../router/router.js";
import { attempt } from "../ui/feedback.js";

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
  const room = await attempt(createRoom(options), { not_allowed: "error.tooManyGames" });
  if (room && firstMove !== undefined && !outranked())
    await attempt(request({ type: "move", room, ply: 0, cell: firstMove }));
  if (room && outranked()) discard(room);
  else if (room) await navigate(`r/${room}`);
  starting = false;
}

/** @param {string} room */
function discard(room) {
  // Refused if the bot has opened already. The game then waits under My games.
  request({ type: "cancel", room }).catch(() => {});
  unsubscribe({ type: "leave", room });
}

/** @param {Seek} wanted */
export function findOpponent(wanted) {
  prefetch("r/*");
  attempt(seek(wanted), { not_allowed: "error.tooManyGames" });
}
