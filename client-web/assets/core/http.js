import { myToken } from "./connection.js";
import { Refused } from "./refusal.js";

/**
 * Reads a route under `api/`, as the current player.
 * @param {string} route
 * @param {Record<string, string | number | null | undefined>} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} Rejects with a {@link Refused}.
 */
export function get(route, query = {}, signal) {
  const url = new URL(`api/${route}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) {
    if (value != null) url.searchParams.set(name, String(value));
  }
  const personal = route.startsWith("players/") && myToken();
  return call(url, { signal, headers: personal ? { authorization: `Bearer ${myToken()}` } : {} });
}

/**
 * @param {string} route
 * @param {string} body
 * @returns {Promise<any>} Rejects with a {@link Refused}.
 */
export function post(route, body) {
  return call(new URL(`api/${route}`, document.baseURI), { method: "POST", body });
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 */
async function call(url, options) {
  const response = await fetch(url, options).catch(() => null);
  // A proxy in front of a stopped server answers too, but not in JSON.
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw new Refused(body?.code ? body : { code: "offline" });
}
