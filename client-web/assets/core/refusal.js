/**
 * @typedef {"no_engine" | "not_on_device" | "damaged"} DeviceCode For what runs in this browser.
 * @typedef {import("protocol").ErrorCode | "offline" | DeviceCode} RefusalCode
 */

/** A request that the server refused, or that never reached it (`offline`). */
export class Refused extends Error {
  /** @param {{ code: RefusalCode, message?: string, retry_after_ms?: number | null }} refusal */
  constructor({ code, message, retry_after_ms }) {
    super(message ?? code);
    this.code = code;
    this.retryAfterMs = retry_after_ms ?? 0;
  }
}

/**
 * @param {unknown} error
 * @param {...RefusalCode} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refused && codes.includes(error.code);
}

/**
 * Whether the same request may well succeed later.
 * @param {unknown} error
 * @returns {error is Refused}
 */
export function isTemporary(error) {
  return isRefusal(error, "offline", "unavailable", "rate_limited", "no_engine");
}
