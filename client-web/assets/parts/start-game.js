// The ways into a game, for any page to offer.

/** @import { Create, Seek } from "protocol" */
import { request } from "../core/connection.js";
import { seek } from "../core/queue.js";
import { createRoom } from "../core/rooms.js";
import { navigate, prefetch } from "../router/router.js";
import { attempt } from "../ui/feedback.js";

let starting = false;

/**
 * Makes a room and goes there. A second call meanwhile, as from a double tap, is dropped.
 * @param {Create} options
 * @param {number} [firstMove]
 */
export async function startGame(options, firstMove) {
  if (starting) return;
  starting = true;
  prefetch("r/*");
  const room = await attempt(createRoom(options), { not_allowed: "error.tooManyGames" });
  if (room && firstMove !== undefined)
    await attempt(request({ type: "move", room, ply: 0, cell: firstMove }));
  if (room) await navigate(`r/${room}`);
  starting = false;
}

/** @param {Seek} wanted */
export function findOpponent(wanted) {
  prefetch("r/*");
  attempt(seek(wanted), { not_allowed: "error.tooManyGames" });
}
