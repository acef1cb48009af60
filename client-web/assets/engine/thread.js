// One worker, as promises.

import { Refused } from "../core/refusal.js";

/** @typedef {(progress: any) => void} OnProgress */

/** The engine could not be loaded, or broke. The next question tries afresh. */
export class EngineFailure extends Error {}

/** @type {Promise<ArrayBuffer> | null} */
let download = null;

/** The WebAssembly, which is downloaded once for all threads. */
function program() {
  download ??= fetch(new URL("generated/engine.wasm", import.meta.url))
    .then((response) => {
      if (!response.ok) throw new Error(`status ${response.status}`);
      return response.arrayBuffer();
    })
    .catch((error) => {
      download = null;
      throw new EngineFailure(`the engine could not be downloaded: ${error.message}`);
    });
  return download;
}

export class Thread {
  #worker = new Worker(new URL("worker.js", import.meta.url));
  /** @type {{ resolve(reply: any): void, reject(error: Error): void, onProgress?: OnProgress }?} */
  #asker = null;
  isStopped = false;

  /** A thread that is ready for a question. */
  static async start() {
    if (typeof WebAssembly !== "object") throw new EngineFailure("WebAssembly is turned off");
    const thread = new Thread();
    try {
      await thread.ask(await program());
      return thread;
    } catch (error) {
      thread.stop();
      throw error;
    }
  }

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      const { reply, refusal, progress, failure } = JSON.parse(data);
      if (progress) this.#asker?.onProgress?.(progress);
      else if (failure) this.stop(failure);
      else if (refusal) this.#asker?.reject(new Refused(refusal));
      else this.#asker?.resolve(reply);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop();
    };
  }

  /**
   * One question at a time.
   * @param {string | ArrayBuffer} message
   * @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  ask(message, onProgress) {
    return new Promise((resolve, reject) => {
      this.#asker = { resolve, reject, onProgress };
      if (this.isStopped) this.stop();
      else this.#worker.postMessage(message);
    });
  }

  /** Ends the thread, and fails the question that it was working on. */
  stop(why = "the engine's worker could not run") {
    this.isStopped = true;
    this.#worker.terminate();
    this.#asker?.reject(new EngineFailure(why));
  }
}
