// The transport of a game that runs in this browser, with no server.

/** @import { Create } from "protocol" */
/** @import { Transport } from "../core/transport.js" */
import { Refused } from "../core/refusal.js";
import { OpenGame } from "./open-game.js";
import { newGame } from "./referee.js";
import { writeGame } from "./store.js";
import { standingOf } from "./view.js";

/** @type {Map<string, OpenGame>} */
const open = new Map();

/** @type {Transport} */
export const localTransport = {
  follow(room, listener, signal) {
    listener.onConnected();
    open.set(room, new OpenGame(room, listener, signal));
    signal.addEventListener("abort", () => open.delete(room));
  },
  onReaction() {},
  async request(request) {
    const game = open.get(request.room);
    if (!game) throw new Refused({ code: "no_such_room" });
    await game.request(request);
    return { type: "ok" };
  },
  isConnected: () => true,
};

/**
 * @param {Create} options For the bot, or for two people on this device.
 * @param {number} [firstMove]
 * @returns {Promise<string>} The new room's id.
 */
export async function createLocalRoom(options, firstMove) {
  const game = newGame(options);
  // Asked first, so that no game is made which the engine is not here to run.
  const { turn } = await standingOf(game);
  if (turn && firstMove !== undefined) game.turns.push({ cell: firstMove, by: turn, ms: 0 });
  writeGame(game);
  return game.room;
}
