// The player's place in the quick-match queue, which outlasts pages and reconnections.

/** @import { Seek } from "protocol" */
import { connectionStatus, onConnected, onPush, request, unsubscribe } from "./connection.js";
import { Observable } from "./observable.js";
import { isRefusal } from "./refusal.js";
import { myUnfinishedGames, sidesIn } from "./rooms.js";

/** What the player is waiting for, if anything. */
export const seeking = new Observable(/** @type {Seek | null} */ (null));

/**
 * @param {object} handlers
 * @param {(room: string) => void} handlers.onMatched An opponent was found, or a rematch agreed.
 * @param {(error: unknown) => void} handlers.onFailed The seek could not be renewed.
 */
export function startQueue({ onMatched, onFailed }) {
  onPush("matched", ({ room }) => onMatched(room));
  onPush("seek_ended", () => seeking.set(null));
  // Starting a game with a person ends the search. A game with the bot does not.
  onPush("state", (state) => {
    const withPerson = state.mode === "quick" || state.mode === "friend";
    if (withPerson && state.status === "playing" && sidesIn(state).length > 0) cancelSeek();
  });
  onConnected(() => seeking.value && renew(onMatched).catch(onFailed));
}

/**
 * Enters the queue. Asking again for the same game, as a double tap does, changes nothing.
 * @param {Seek} wanted
 */
export async function seek(wanted) {
  if (JSON.stringify(wanted) === JSON.stringify(seeking.value)) return;
  seeking.set(wanted);
  await send(wanted);
}

export function cancelSeek() {
  if (!seeking.value) return;
  seeking.set(null);
  unsubscribe({ type: "cancel_seek" });
}

/** @param {Seek} wanted */
async function send(wanted) {
  // Reconnecting sends the seek. If it also waited in `request`, Cancel could not stop it.
  if (connectionStatus.value !== "online") return;
  try {
    await request({ type: "seek", ...wanted });
  } catch (error) {
    if (isRefusal(error, "offline")) return;
    if (seeking.value === wanted) seeking.set(null);
    throw error;
  }
}

/**
 * Seeks again after a reconnection, unless the player was paired just before the connection fell.
 * @param {(room: string) => void} onMatched
 */
async function renew(onMatched) {
  const games = await myUnfinishedGames().catch(() => []);
  const missed = games.find((game) => game.mode === "quick" && game.ply < 2);
  if (missed) onMatched(missed.room);
  else if (seeking.value) await send(seeking.value);
}
