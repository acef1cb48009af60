import { svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  close: "M6 6l12 12M18 6L6 18",
  device: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17.5h2",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5l-1.5 1.5M13 17.5l-1.5 1.5a4.6 4.6 0 0 1-6.5-6.5l1.5-1.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 20.5a7 5.5 0 0 1 14 0",
  quick: "M13 3L5 13.5h6.5L11 21l8-10.5h-6.5z",
  rules: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 16.8v.1",
  sound: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9.5q2 2.5 0 5M18.5 6.5q4.5 5.5 0 11",
};

/** @typedef {keyof typeof PATHS | keyof typeof import("./more-icons.js").PATHS} IconName */

/** All that have loaded. @type {Partial<Record<IconName, string>>} */
const paths = { ...PATHS };

export async function loadMoreIcons() {
  Object.assign(paths, (await import("./more-icons.js")).PATHS);
}

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: paths[name] }),
  );
}
