// What this browser remembers. Where storage is blocked or full, it lasts as long as the page.

/** Two servers may share an origin under different base paths. */
const PREFIX = `noughts:${new URL(document.baseURI).pathname}`;

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * @param {string} key
 * @param {() => void} listener
 */
export function onChangeInAnotherTab(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) listener();
  });
}
