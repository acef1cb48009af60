// The thread on which the engine runs. Its first message is the WebAssembly, and each later one a
// question or a network. It is a classic worker, since Firefox before 114 has no others.

importScripts("generated/engine.js");

/**
 * @typedef {object} Exports
 * @property {(question: string) => string} answer
 * @property {(variant: string, weights: Uint8Array) => string} loadNetwork
 */
/** @typedef {Exports & ((source: { module_or_path: ArrayBuffer }) => Promise<unknown>)} Bindings */

/** @type {Bindings} */
// @ts-expect-error The generated script declares it.
const bindings = wasm_bindgen;

Object.assign(self, {
  /** The engine calls this during an analysis. @param {string} progress */
  reportProgress: (progress) => postMessage(`{"progress":${progress}}`),
});

addEventListener("message", async ({ data }) => {
  try {
    if (typeof data === "string") return postMessage(bindings.answer(data));
    if (data.weights)
      return postMessage(bindings.loadNetwork(data.variant, new Uint8Array(data.weights)));
    await bindings({ module_or_path: data });
    postMessage('{"reply":"ready"}');
  } catch (error) {
    postMessage(JSON.stringify({ failure: String(error) }));
  }
});
