// The player's place in the quick-match queue, which outlasts pages, reloads and reconnections.

/** @import { Seek, State, Summary } from "protocol" */
import {
  connectionStatus,
  onConnected,
  onPush,
  reconnectLater,
  request,
  unsubscribe,
} from "./connection.js";
import { Observable } from "./observable.js";
import { isRefusal } from "./refusal.js";
import { myUnfinishedGames, sidesIn } from "./rooms.js";
import { recallInTab, rememberInTab } from "./storage.js";

/** Whoever comes back to the tab later than this no longer expects to be paired. */
const RESUME_WITHIN_MS = 10 * 60_000;

/** What the player is waiting for, if anything. */
export const seeking = new Observable(/** @type {Seek | null} */ (null));

/**
 * @param {object} handlers
 * @param {(game: State | Summary) => void} handlers.onMatched A game with a person has begun.
 * @param {(error: unknown) => void} handlers.onFailed The seek could not be renewed.
 * @param {() => void} handlers.onExpired The tab was left while seeking, too long ago to go on.
 */
export function startQueue({ onMatched, onFailed, onExpired }) {
  resumeAfterReload(onExpired);
  // The state that follows says who the opponent is.
  let matched = "";
  onPush("matched", ({ room, group }) => {
    // A tournament's games do not come from the queue.
    if (!group) matched = room;
  });
  onPush("seek_ended", () => seeking.set(null));
  onPush("state", (state) => {
    // A game with the bot neither ends the search nor outranks a match.
    if (state.mode === "bot" || state.mode === "self") return;
    if (state.status === "playing" && sidesIn(state).length > 0) cancelSeek();
    if (state.room !== matched) return;
    matched = "";
    onMatched(state);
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

/** @param {() => void} onExpired */
function resumeAfterReload(onExpired) {
  try {
    const { wanted, at } = JSON.parse(recallInTab("seek") ?? "{}");
    if (wanted && Date.now() - at < RESUME_WITHIN_MS) seeking.set(wanted);
    else if (wanted) onExpired();
  } catch {
    // What is damaged is overwritten below.
  }
  const save = () =>
    rememberInTab("seek", JSON.stringify({ wanted: seeking.value, at: Date.now() }));
  seeking.watch(save);
  // A phone may discard a hidden tab without a `pagehide`.
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

/** @param {Seek} wanted */
async function send(wanted) {
  // Reconnecting sends the seek. If it also waited in `request`, Cancel could not stop it.
  if (connectionStatus.value !== "online") return;
  try {
    await request({ type: "seek", ...wanted });
  } catch (error) {
    if (isRefusal(error, "offline")) return;
    if (isRefusal(error, "unavailable")) return reconnectLater();
    if (seeking.value === wanted) seeking.set(null);
    throw error;
  }
}

/**
 * Seeks again after a reconnection, unless the player was paired just before the connection fell.
 * @param {(game: Summary) => void} onMatched
 */
async function renew(onMatched) {
  const games = await myUnfinishedGames().catch(() => []);
  const missed = games.find((game) => game.mode === "quick" && game.yet_to_move);
  if (!seeking.value) return;
  if (!missed) return send(seeking.value);
  seeking.set(null);
  onMatched(missed);
}
