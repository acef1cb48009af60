// Only types: browsers never load this file.

/** @import { Choice } from "protocol" */
/** @import { Transport } from "../core/transport.js" */
/** @import { Replay } from "../parts/replay.js" */
/** @import { Snapshot } from "./model.js" */
/** @import { Hint } from "./hint.js" */

/**
 * @typedef {Snapshot & SceneExtras} Scene All that the parts of a room are drawn from.
 *
 * @typedef {object} SceneExtras
 * @property {Transport} transport
 * @property {(choice: Choice) => Promise<unknown>} choose
 * @property {Replay | null} replay Null until the game is over.
 * @property {Hint} hint
 * @property {boolean} seatOnOffer Whether a spectator who passed over the free seat may yet take it.
 * @property {() => void} [onNext] Shows another game in this one's place.
 * @property {number | null} selected A cell that waits for a second touch.
 */

export {};
