/** @import { ClientFrame, ServerFrame } from "protocol" */
import { startWatchdog } from "./health.js";
import { Refused } from "./refusal.js";

/** A socket that owes a reply and says nothing for this long is dead, even if the server is not. */
const PATIENCE_MS = 8000;

/** One WebSocket from opening to close, with each request paired to its reply. */
export class Socket {
  #socket;
  #opened;
  #onClose;
  #closed = false;
  #lastId = 0;
  /** What stops each wait's watchdog. The first to run out closes the socket. @type {(() => void)[]} */
  #watchdogs = [];
  /** @type {Map<unknown, { resolve(reply: ServerFrame): void, reject(error: Refused): void }>} */
  #awaited = new Map();

  /**
   * @param {object} [handlers]
   * @param {(message: ServerFrame) => void} [handlers.onPush]
   * @param {(code?: number) => void} [handlers.onClose] Called once, however the socket ends.
   */
  constructor({ onPush, onClose } = {}) {
    this.#onClose = onClose;
    this.#socket = new WebSocket(new URL("ws", document.baseURI).href.replace(/^http/, "ws"));
    this.#opened = new Promise((resolve) => this.#socket.addEventListener("open", resolve));
    this.#socket.onclose = (event) => this.close(event.code);
    this.#socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (!this.#settle(message)) onPush?.(message);
      this.#stopWatchdogs();
      if (this.#awaited.size > 0) this.#startWatchdog(PATIENCE_MS);
    };
  }

  /**
   * @param {ClientFrame} request
   * @param {number} [patienceMs]
   * @returns {Promise<ServerFrame>} Rejects with a {@link Refused}.
   */
  request(request, patienceMs = PATIENCE_MS) {
    if (this.#closed) return Promise.reject(new Refused({ code: "offline" }));
    const id = ++this.#lastId;
    this.#opened.then(() => this.#socket.send(JSON.stringify({ ...request, id })));
    this.#startWatchdog(patienceMs);
    return new Promise((resolve, reject) => this.#awaited.set(id, { resolve, reject }));
  }

  /**
   * Ends at once, without waiting for a closing handshake that a dead peer would never finish.
   * @param {number} [code] The server's close code, if it closed first.
   */
  close(code) {
    if (this.#closed) return;
    this.#closed = true;
    this.#stopWatchdogs();
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#onClose?.(code);
    for (const { reject } of this.#awaited.values()) reject(new Refused({ code: "offline" }));
  }

  /**
   * @param {ServerFrame} message
   * @returns Whether it was a reply.
   */
  #settle(message) {
    const awaited = this.#awaited.get(message.id);
    if (message.type === "error") awaited?.reject(new Refused(message));
    else awaited?.resolve(message);
    return this.#awaited.delete(message.id);
  }

  /** @param {number} patienceMs */
  #startWatchdog(patienceMs) {
    this.#watchdogs.push(startWatchdog(patienceMs, () => this.close()));
  }

  #stopWatchdogs() {
    for (const stop of this.#watchdogs.splice(0)) stop();
  }
}
