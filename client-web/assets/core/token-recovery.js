// Finding a player again: in the cookie that outlasts the browser's storage, or among the earlier
// tokens.

import { get, put } from "./http.js";
import { isRefusal } from "./refusal.js";
import { earlierTokens, idIn, keepTokens, myToken } from "./tokens.js";

const COOKIE = { port: location.port };

let inCookie = "";

/** Fails if the server cannot say, since a new guest would overwrite the cookie. */
export async function restoreFromCookie() {
  /** @type {string[]} */
  const [token, ...earlier] = await get("tokens", COOKIE).catch((error) => {
    if (isRefusal(error, "not_found")) return [];
    throw error;
  });
  if (token && !myToken()) keepTokens(token, earlier);
}

/** Also renews the cookie, once for each load of the page. */
export async function copyToCookie() {
  const tokens = [myToken(), ...earlierTokens()].join(".");
  if (tokens !== inCookie && (await put("tokens", COOKIE, tokens))) inCookie = tokens;
}

/**
 * An earlier token whose player this server has. Asking by id makes no guest, as a hello would.
 * @param {Set<string>} refused Those that it has just turned down.
 */
export async function earlierTokenKnownHere(refused) {
  for (const token of earlierTokens().filter((each) => !refused.has(each))) {
    try {
      await get(`players/${idIn(token)}`);
      return token;
    } catch (error) {
      if (!isRefusal(error, "no_such_player")) throw error;
    }
  }
  return null;
}
