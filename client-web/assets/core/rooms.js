/** @import { Create, GamePage, Mark, Place, Players } from "protocol" */
import { me, request } from "./connection.js";
import { get } from "./http.js";
import { isRefusal } from "./refusal.js";

/** @type {Mark[]} */
export const MARKS = ["x", "o"];
/** The id of a person's seat in a game kept on this device, which belongs to no player. */
export const THIS_DEVICE = "device";

/**
 * @param {Create} options
 * @param {number} [waitMs] How long each of two tries may wait for a connection.
 * @returns {Promise<string>} The new room's id.
 */
export async function createRoom(options, waitMs) {
  // The server makes one room per key, so a retry after a lost reply makes no second room.
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const create = () => request({ type: "create", ...options, key }, waitMs);
  const joined = await create().catch((error) => {
    if (isRefusal(error, "offline", "unavailable")) return create();
    throw error;
  });
  return /** @type {Place} */ (joined).room;
}

/**
 * The sides that a player holds: none as a spectator, both on one device.
 * @param {{ players: Players }} room
 * @param {string} [player] This browser's, unless given.
 */
export function sidesIn({ players }, player = me.value?.id) {
  const ids = [player ?? THIS_DEVICE, THIS_DEVICE];
  return MARKS.filter((mark) => ids.includes(players[mark]?.id ?? ""));
}

export async function myUnfinishedGames() {
  /** @type {GamePage} */
  const page = await get(`players/${me.value?.id}/games`, { status: "unfinished", limit: 100 });
  return page.games;
}
