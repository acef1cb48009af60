// Studies kept on this device. Each has a key of its own, so damage to one spares the others.

/** @import { Tree } from "./tree.js" */
import {
  erase,
  isUnsaved,
  onChangeInAnotherTab,
  recall,
  remember,
  rememberedKeys,
} from "../../core/storage.js";
import { shapeOf } from "../../core/variants.js";
import { textOf, treeIn } from "./tree.js";

const KEY_START = "study:";

/**
 * @typedef {object} SavedStudy Stored as JSON with `format: 1`, which later releases must go on
 *   reading, and with each tree as its text.
 * @property {string} variant
 * @property {string} title A file's name or a game's players; or empty.
 * @property {Tree} tree
 * @property {Tree | null} before The tree before its last change, which can so be undone after a reload.
 * @property {number} savedAtMs
 */

export function newStudyId() {
  return crypto
    .getRandomValues(new Uint32Array(2))
    .reduce((id, part) => id + part.toString(36), "");
}

/**
 * Comparing this tells whether a study has changed, without reading it.
 * @param {string} id
 */
export const storedText = (id) => recall(KEY_START + id);

/**
 * @param {string} id
 * @returns {SavedStudy | "damaged" | null}
 */
export function readStudy(id) {
  const text = storedText(id);
  if (text === null) return null;
  try {
    const { format, variant, title, tree, before, savedAtMs } = JSON.parse(text);
    const { width = 0, height = 0 } = shapeOf(variant) ?? {};
    const [now, earlier] = [tree, before].map((each) =>
      typeof each === "string" ? treeIn(each, width * height) : null,
    );
    const isDated = typeof savedAtMs === "number" && !Number.isNaN(new Date(savedAtMs).getTime());
    if (format === 1 && width && now && isDated && typeof title === "string")
      return { variant, title, tree: now, before: earlier, savedAtMs };
  } catch {
    // Damaged, as below.
  }
  return "damaged";
}

/**
 * @param {string} id
 * @param {Omit<SavedStudy, "savedAtMs">} study
 */
export function writeStudy(id, { variant, title, tree, before }) {
  const trees = { tree: textOf(tree), before: before && textOf(before) };
  const stored = { format: 1, variant, title, ...trees, savedAtMs: Date.now() };
  remember(KEY_START + id, JSON.stringify(stored));
}

/** The newest first, and the damaged last. */
export function savedStudies() {
  const ids = rememberedKeys()
    .filter((key) => key.startsWith(KEY_START))
    .map((key) => key.slice(KEY_START.length));
  const studies = ids.map((id) => {
    const study = readStudy(id);
    return { id, study: study === "damaged" ? null : study };
  });
  return studies.sort((a, b) => (b.study?.savedAtMs ?? 0) - (a.study?.savedAtMs ?? 0));
}

/** @param {string} id */
export const removeStudy = (id) => erase(KEY_START + id);

/**
 * Whether the study will be lost with the page, since the storage is full or blocked.
 * @param {string} id
 */
export const isOnlyInMemory = (id) => isUnsaved(KEY_START + id);

/**
 * @param {string} id
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onStudiedInAnotherTab(id, listener, signal) {
  onChangeInAnotherTab(KEY_START + id, listener, signal);
}
