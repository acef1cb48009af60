// Today's puzzle, the player's streaks, and every set with how much of it is solved.

/** @import { Puzzle, PuzzleSet } from "../../engine/puzzles.js" */
import { miniBoard } from "../../board/mini.js";
import { position } from "../../engine/answers.js";
import { dailyPuzzle } from "../../engine/puzzles.js";
import { variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { h } from "../../ui/dom.js";
import { daysInARow, progress, today } from "./progress.js";
import { setName } from "./puzzle-task.js";

/**
 * @param {PuzzleSet[]} sets
 * @param {AbortSignal} signal
 */
export function listView(sets, signal) {
  const saved = progress();
  const solved = new Set(saved.solved);
  const figure = (/** @type {string} */ label, /** @type {number} */ value) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value));
  const section = (/** @type {string} */ variant) =>
    h(
      "section",
      { class: "stack" },
      h("h2", {}, variantName(variant)),
      variant === "gomoku" && h("p", { class: "muted" }, t("puzzle.kinds")),
      h(
        "ul",
        { class: "sets" },
        sets.filter((set) => set.variant === variant).map((set) => setCard(set, solved)),
      ),
    );
  return h(
    "div",
    { class: "page puzzles" },
    h("h1", {}, t("nav.puzzles")),
    dailyCard(dailyPuzzle(sets), saved.lastDaily === today(), signal),
    h(
      "dl",
      { class: "streaks card" },
      figure(t("puzzle.solvedCount"), solved.size),
      figure(t("puzzle.streak"), saved.streak),
      figure(t("puzzle.best"), saved.best),
      figure(t("puzzle.days"), daysInARow(saved)),
    ),
    h("p", { class: "muted" }, t("puzzle.streakText")),
    [...new Set(sets.map((set) => set.variant))].map(section),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {boolean} done
 * @param {AbortSignal} signal
 */
function dailyCard({ id, moves, set }, done, signal) {
  const picture = h("span", { class: "daily-picture" });
  // The card leads to the puzzle even without its picture.
  position(set.variant, moves, signal).then(
    (start) => picture.append(miniBoard(start, start)),
    () => {},
  );
  return h(
    "a",
    { class: "daily card", href: `puzzles?id=${id}` },
    picture,
    h(
      "span",
      { class: "stack" },
      h("strong", {}, t("puzzle.daily")),
      h("span", { class: "muted" }, `${variantName(set.variant)} · ${setName(set)}`),
      h(
        "span",
        { class: done ? "button" : "button primary" },
        t(done ? "puzzle.dailyDone" : "puzzle.solve"),
      ),
    ),
  );
}

/**
 * It leads to the set's first unsolved puzzle.
 * @param {PuzzleSet} set
 * @param {Set<string>} solved
 */
function setCard(set, solved) {
  const left = set.puzzles.filter(({ id }) => !solved.has(id));
  const [total, done] = [set.puzzles.length, set.puzzles.length - left.length];
  const bar = h("span", { class: "set-bar" });
  bar.style.setProperty("--done", `${(100 * done) / total}%`);
  return h(
    "li",
    {},
    h(
      "a",
      { class: "set", href: `puzzles?id=${(left[0] ?? set.puzzles[0]).id}` },
      h("strong", {}, setName(set)),
      h("span", { class: "muted" }, t("puzzle.progress", { done, total })),
      bar,
    ),
  );
}
