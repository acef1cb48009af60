// Reading an address as it was meant, whatever a chat app or a sentence has stuck to it.

import { groupCodeIn } from "../core/user-input.js";

/** Where a link ends: at a space, at anything foreign, or at punctuation before one of those. */
const AFTER_A_VALUE = /[.,;:!?'")\]}>*]*(\s|\P{ASCII}|$).*/su;
/** A move list has spaces and punctuation of its own, so it ends at its last number. */
const AFTER_THE_MOVES = /(\d\]?)[^\da-z]*$/i;
/** A group's code may hold spaces and any script, so it ends only at punctuation. */
const AFTER_A_CODE = /(\/|[、。，！？；：（）【】《》「」“”‘’…]|[^\p{L}\p{N}\p{M}\s]+(\s|$)).*/su;
const NAMED_SECTIONS = ["r", "p", "g"];

/**
 * @typedef {object} Address
 * @property {string} section The first part of the path.
 * @property {string} name The second part, as in `r/{name}`; or empty.
 *
 * @param {string} path Relative to the base.
 * @returns {Address}
 */
export function readPath(path) {
  const text = decode(path)
    .replace(/\p{Cf}/gu, "")
    .replace(/^\/+/, "");
  const [, word, rest] = /^([\w-]*)(.*)/s.exec(text) ?? [];
  const section = word.toLowerCase();
  if (NAMED_SECTIONS.includes(section) && rest.startsWith("/")) {
    const written = rest.replace(/^\/+/, "");
    return { section, name: section === "g" ? codeIn(written) : idIn(written) };
  }
  // `me.js` and `watch/more` are other addresses, and not this one with something stuck to it.
  return { section: /^[./]\w/.test(rest) ? text : section, name: "" };
}

/** @param {string} search */
export function readQuery(search) {
  const query = new URLSearchParams(search.replaceAll("&amp;", "&").replace(/(?!^)\?/g, "&"));
  const pairs = [...query].map(([key, value]) => [
    key.replace(AFTER_A_VALUE, ""),
    key === "moves" ? value.replace(AFTER_THE_MOVES, "$1") : value.replace(AFTER_A_VALUE, ""),
  ]);
  return new URLSearchParams(pairs);
}

/** @param {string} written */
function idIn(written) {
  return /^[a-z\d]+/.exec(written.toLowerCase())?.[0] ?? written;
}

/** @param {string} written */
function codeIn(written) {
  return groupCodeIn(written) ?? groupCodeIn(written.replace(AFTER_A_CODE, "")) ?? written;
}

/** @param {string} text */
function decode(text) {
  // Piece by piece, so that a stray or cut-off `%` spoils only itself.
  return text.replace(/(%[\da-f]{2})+/gi, (piece) => {
    try {
      return decodeURIComponent(piece);
    } catch {
      return piece;
    }
  });
}
