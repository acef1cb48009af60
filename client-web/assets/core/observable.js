/**
 * A value that tells its watchers when it changes.
 * @template T
 */
export class Store {
  #value;
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher(this.#value);
  }

  /**
   * Calls `watcher` now and after every change.
   * @param {(value: T) => void} watcher
   * @param {AbortSignal} [signal] Ends the watching.
   */
  watch(watcher, signal) {
    if (signal?.aborted) return;
    const own = (/** @type {T} */ value) => watcher(value);
    this.#watchers.add(own);
    signal?.addEventListener("abort", () => this.#watchers.delete(own));
    watcher(this.#value);
  }
}
