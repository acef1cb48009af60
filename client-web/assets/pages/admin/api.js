// The admin key, and the routes that it opens.

/** @import { Query } from "../../core/http.js" */
/** @import { MeasureTaken, TakeMeasure } from "protocol" */
import { callWith } from "../../core/http.js";
import { Observable } from "../../core/observable.js";
import { isRefusal } from "../../core/refusal.js";
import { recallInTab, rememberInTab } from "../../core/storage.js";

/** Only this tab keeps it, so that it is not left behind on a shared computer. */
export const adminKey = new Observable(recallInTab("adminKey") ?? "");
/** Whether the last key was dropped because the server refused it. */
export let wasRefused = false;

/** @param {string} key Empty to lock the page. */
export function useKey(key, isRefused = false) {
  wasRefused = isRefused;
  rememberInTab("adminKey", key);
  adminKey.set(key);
}

/** @param {string} pasted A link, perhaps inside a message, or the bare key. */
export function keyIn(pasted) {
  const text = pasted.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
  return /(?:key(?:=|%3d)|^(?=\w{32}$))([a-z\d]{32})/.exec(text.toLowerCase())?.[1] ?? null;
}

/**
 * @param {string} route
 * @param {Query} [query]
 */
export async function read(route, query) {
  const key = adminKey.value;
  return callWith(key, `admin/${route}`, { query }).catch((error) => {
    if (isRefusal(error, "not_allowed") && adminKey.value === key) useKey("", true);
    throw error;
  });
}

/**
 * @param {TakeMeasure} measure
 * @returns {Promise<MeasureTaken>}
 */
export function take(measure) {
  return callWith(adminKey.value, "admin/measures", { body: JSON.stringify(measure) });
}

/**
 * @param {string} id
 * @returns {Promise<MeasureTaken>}
 */
export function undo(id) {
  return callWith(adminKey.value, `admin/measures/${id}/undo`, { body: "{}" });
}
