// Changing the player's own name.

/** @import { Renamed } from "protocol" */
import { me, request } from "../core/connection.js";
import { explain } from "../i18n/describe.js";

/** Its length is past any name's, so that the server says what is wrong, and short enough to send. */
export const NAME_FIELD = { maxlength: 200, dir: "auto" };

/** @param {string | null} name Null draws a generated one. */
export async function renameMe(name) {
  me.set(/** @type {Renamed} */ (await request({ type: "rename", name })).player);
}

/** @param {unknown} error */
export function whyNameRefused(error) {
  return explain(error, { bad_request: "name.bad", not_allowed: "name.generatedOnly" });
}
