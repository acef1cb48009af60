/** @import { ServerInfo } from "protocol" */
import { get } from "./http.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @returns {Promise<ServerInfo | null>} Null if the server does not answer. */
export function serverInfo() {
  return get("server").catch(() => null);
}

/**
 * The address at which other people and devices reach `path`.
 * @param {string} path
 * @returns {Promise<{ url: string, localOnly: boolean }>}
 */
export async function publicLink(path) {
  const local = LOOPBACK.test(location.hostname);
  const base = (local && (await serverInfo())?.invite_url) || document.baseURI;
  const url = new URL(path, base);
  // For the preview that a chat app shows, which the server writes.
  const [language] = document.documentElement.lang.split("-");
  if (path.startsWith("r/") && language !== "en") url.searchParams.set("lang", language);
  return { url: url.href, localOnly: LOOPBACK.test(url.hostname) };
}
