// The page's one connection to the server: it says hello, notices a dead socket, and reconnects.

import { Observable } from "./observable.js";
/** @import { ClientFrame, Player, ServerFrame, Welcome } from "protocol" */
import { Refused } from "./refusal.js";
import { Socket } from "./socket.js";
import { onChangeInAnotherTab, recall, remember } from "./storage.js";

const IDENTITY_DELETED = 4001;
const HEARTBEAT_MS = 10_000;
const PROBE_PATIENCE_MS = 3000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
/** How long a request made while disconnected waits for the connection. */
const QUEUE_MS = 5000;

export const connectionStatus = new Observable(
  /** @type {"connecting" | "online" | "lost"} */ ("connecting"),
);
/** Null until the server's first welcome. */
export const me = new Observable(/** @type {Player | null} */ (null));

const pushes = new EventTarget();
/** @type {Socket | null} */
let socket = null;
let failures = 0;
let retryTimer = 0;
let token = "";

/** The secret that identifies this player to the server. */
export const myToken = () => token;

export function startConnection() {
  connect();
  setInterval(() => ping(), HEARTBEAT_MS);
  // After a phone wakes, its socket looks open even if it is dead, so test it.
  addEventListener("online", probe);
  addEventListener("offline", probe);
  addEventListener("pageshow", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  onChangeInAnotherTab("token", () => {
    const stored = recall("token");
    if (stored && stored !== token) connect();
  });
}

/**
 * Becomes the player that `newToken` belongs to, in every tab.
 * @param {string} newToken
 */
export function adoptToken(newToken) {
  remember("token", newToken);
  connect();
}

/**
 * @param {ClientFrame} frame
 * @returns {Promise<ServerFrame>} Rejects with a {@link Refused}.
 */
export async function request(frame) {
  if (connectionStatus.value !== "online") await untilOnline();
  if (!socket) throw new Refused({ code: "offline" });
  return socket.request(frame);
}

/**
 * Ends a subscription. It cannot fail, since losing the socket ends it too.
 * @param {ClientFrame} frame
 */
export function unsubscribe(frame) {
  if (connectionStatus.value === "online") socket?.request(frame).catch(() => {});
}

/**
 * @template {ServerFrame["type"]} Type
 * @param {Type} type
 * @param {(message: Extract<ServerFrame, { type: Type }>) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onPush(type, listener, signal) {
  pushes.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

/**
 * Calls `listener` now if connected, and after every reconnection: the time to subscribe.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onConnected(listener, signal) {
  connectionStatus.watch((now) => now === "online" && listener(), signal);
}

/** Drops the socket, so that everything subscribes afresh after a pause. */
export function reconnectLater() {
  failures += 3;
  socket?.close();
}

async function connect() {
  clearTimeout(retryTimer);
  const old = socket;
  const fresh = new Socket({
    onPush: (message) => pushes.dispatchEvent(new CustomEvent(message.type, { detail: message })),
    onClose: (code) => socket === fresh && onLost(code),
  });
  socket = fresh;
  old?.close();
  if (connectionStatus.value === "online") connectionStatus.set("connecting");

  const sent = recall("token") || token;
  try {
    const welcome = await fresh.request({ type: "hello", protocol: 1, token: sent || null });
    onWelcome(/** @type {Welcome} */ (welcome), sent);
  } catch (error) {
    if (socket !== fresh) return;
    fresh.close();
    if (error instanceof Refused) retryIn(error.retryAfterMs);
  }
}

/**
 * @param {Welcome} welcome
 * @param {string} sent The token that the hello carried.
 */
function onWelcome(welcome, sent) {
  const stored = recall("token");
  // Two new tabs each get a player; both settle on the one that was stored first.
  if (stored && stored !== sent) return void connect();
  token = welcome.token;
  remember("token", token);
  failures = 0;
  me.set(welcome.player);
  connectionStatus.set("online");
}

/** @param {number} [code] */
function onLost(code) {
  socket = null;
  connectionStatus.set(code === IDENTITY_DELETED ? "connecting" : "lost");
  retryIn(0);
  failures++;
}

/**
 * Backs off with jitter, so that a restarted server is not met by everyone at once.
 * @param {number} atLeastMs
 */
function retryIn(atLeastMs) {
  const backoffMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(connect, atLeastMs + backoffMs * (0.5 + Math.random() / 2));
}

function probe() {
  if (socket) ping(PROBE_PATIENCE_MS);
  else connect();
}

/**
 * The answer does not matter: a socket that gives none closes itself.
 * @param {number} [patienceMs]
 */
function ping(patienceMs) {
  if (connectionStatus.value === "online")
    socket?.request({ type: "ping" }, patienceMs).catch(() => {});
}

/** @returns {Promise<void>} */
function untilOnline() {
  const waiting = AbortSignal.timeout(QUEUE_MS);
  return new Promise((resolve, reject) => {
    onConnected(resolve, waiting);
    waiting.onabort = () => reject(new Refused({ code: "offline" }));
  });
}
