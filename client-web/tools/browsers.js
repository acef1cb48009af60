// The oldest browsers that the client works in, and what MDN's compatibility data says they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** `boot.js` turns older ones away, and `index.html` and the docs name these. */
const OLDEST = {
  chrome: 90,
  webview_android: 90,
  safari: 15.4,
  safari_ios: 15.4,
  firefox: 114,
};

/**
 * @param {any} feature An entry of the data, or undefined.
 * @param {string[]} [prefixes] Those that it is also written with.
 * @returns {string[]} The oldest browsers that lack it, as in "chrome 90".
 */
export function lacking(feature, prefixes = []) {
  const support = feature?.__compat?.support ?? {};
  const has = ([browser, oldest]) =>
    [support[browser] ?? { version_added: "0" }]
      .flat()
      .filter(({ flags, alternative_name }) => !flags && !alternative_name)
      .filter(({ prefix }) => !prefix || prefixes.includes(prefix))
      .some(
        (range) =>
          versionOf(range.version_added) <= oldest && !(versionOf(range.version_removed) <= oldest),
      );
  return Object.entries(OLDEST)
    .filter((browser) => !has(browser))
    .map((browser) => browser.join(" "));
}

/** NaN for "never". */
function versionOf(text) {
  return Number.parseFloat(String(text).replace("≤", ""));
}
