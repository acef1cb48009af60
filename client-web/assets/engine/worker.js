// The thread on which the engine runs. Its first message is the WebAssembly, and each later one a
// question. It is a classic worker, since Firefox before 114 has no others.

importScripts("generated/engine.js");

/** @typedef {{ answer(question: string): string }} Exports */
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
    await bindings({ module_or_path: data });
    postMessage('{"reply":"ready"}');
  } catch (error) {
    postMessage(JSON.stringify({ failure: String(error) }));
  }
});
