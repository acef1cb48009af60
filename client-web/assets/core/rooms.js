/** @import { Create, GamePage, Mark, Place, Players } from "protocol" */
import { me, request } from "./connection.js";
import { get } from "./http.js";
import { isRefusal } from "./refusal.js";

/** @type {Mark[]} */
export const MARKS = ["x", "o"];

/**
 * @param {Create} options
 * @returns {Promise<string>} The new room's id.
 */
export async function createRoom(options) {
  // The server makes one room per key, so a retry after a lost reply makes no second room.
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const create = () => request({ type: "create", ...options, key });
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
  return MARKS.filter((mark) => player && players[mark]?.id === player);
}

export async function myUnfinishedGames() {
  /** @type {GamePage} */
  const page = await get(`players/${me.value?.id}/games`, { status: "unfinished", limit: 100 });
  return page.games;
}
