/**
 * A value that tells its watchers when it changes.
 * @template T
 */
export class Observable {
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
    // Wrapped, so that one function can watch twice, each time with its own signal.
    const entry = (/** @type {T} */ value) => watcher(value);
    this.#watchers.add(entry);
    signal?.addEventListener("abort", () => this.#watchers.delete(entry));
    watcher(this.#value);
  }
}
