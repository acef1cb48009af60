import { svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  analyse: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5l5 5",
  back: "M15 5l-7 7 7 7",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  device: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17.5h2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  draw: "M5 9h14M5 15h14",
  eye: "M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  folder: "M3 6h7l2 2.5h9V19H3z",
  forward: "M9 5l7 7-7 7",
  hint: "M9 16.5c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5zM10 20.5h4",
  last: "M6 5l7 7-7 7M18 5v14",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5l-1.5 1.5M13 17.5l-1.5 1.5a4.6 4.6 0 0 1-6.5-6.5l1.5-1.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  numbers: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  pause: "M8.5 5v14M15.5 5v14",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 20.5a7 5.5 0 0 1 14 0",
  play: "M8 5v14l11-7z",
  promote: "M12 20V5M6 11l6-6 6 6",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v.1M14 20h.1M18 20h2v-2",
  quick: "M13 3L5 13.5h6.5L11 21l8-10.5h-6.5z",
  redo: "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  rules: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 16.8v.1",
  screen: "M5 4h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM12 16v4M8 20h8",
  share: "M12 15V4M8 7.5L12 3.5l4 4M5 12v6a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6",
  smile: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M8.5 14.5q3.5 3.5 7 0M9 9.5v.5M15 9.5v.5",
  sound: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9.5q2 2.5 0 5M18.5 6.5q4.5 5.5 0 11",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
