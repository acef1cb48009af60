// What this browser remembers. Where storage is blocked or full, it lasts as long as the page.

/** Two servers may share an origin under different base paths. */
const PREFIX = `noughts:${new URL(document.baseURI).pathname}`;

/** Shared by every tab, and kept between visits. */
export const { recall, remember } = textStore(() => localStorage);
/** This tab's own, and kept across a reload. */
export const { recall: recallInTab, remember: rememberInTab } = textStore(() => sessionStorage);

/** @param {() => Storage} storage Merely naming a blocked one throws. */
function textStore(storage) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /** @param {string} key */
    recall(key) {
      try {
        return unsaved.get(key) ?? storage().getItem(PREFIX + key);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {string} value
     * @returns Whether it will outlast the page.
     */
    remember(key, value) {
      try {
        storage().setItem(PREFIX + key, value);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      return !unsaved.has(key);
    },
  };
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
