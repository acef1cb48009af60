// `puzzles`: the list. `?id=` opens one, `?daily` today's, and `?retry=` a mistake from a review.

/** @import { Visit } from "../../router/router.js" */
import { isRefusal } from "../../core/refusal.js";
import { EngineFailure } from "../../engine/engine.js";
import { dailyPuzzle, findPuzzle, puzzleSets } from "../../engine/puzzles.js";
import { t } from "../../i18n/i18n.js";
import { engineFailure } from "../../parts/exercise.js";
import { closedNotice } from "../../parts/fair-play.js";
import { runsHere, setQuery, showPage } from "../../router/router.js";
import { h } from "../../ui/dom.js";
import { failure, loading, notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";
import { listView } from "./list.js";
import { puzzleTask } from "./puzzle-task.js";
import { retryTask } from "./retry-task.js";
import { taskView } from "./task-view.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export async function mount(main, { query, signal }) {
  setTab(t("nav.puzzles"));
  runsHere.set(true);
  main.append(loading());
  const content = await open(query, signal).catch((error) => signal.aborted || problem(error));
  if (!signal.aborted && content !== true) main.replaceChildren(content);
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function open(query, signal) {
  if (query.has("retry")) {
    const closed = await closedNotice(signal);
    if (closed) return closed;
    const task = await retryTask(query, signal);
    return task ? taskView(task, signal) : missing();
  }
  const sets = await puzzleSets();
  const id = query.has("daily") ? dailyPuzzle(sets).id : query.get("id")?.toLowerCase();
  if (id === undefined) return listView(sets, signal);
  const puzzle = findPuzzle(sets, id);
  if (!puzzle) return missing();
  // The address should name this puzzle tomorrow too.
  if (!signal.aborted) setQuery({ daily: null, id });
  return taskView(await puzzleTask(puzzle, sets, signal), signal);
}

/** @param {unknown} error */
function problem(error) {
  if (error instanceof EngineFailure) return engineFailure(error);
  return isRefusal(error, "bad_request") ? missing() : failure("h1", error, showPage);
}

function missing() {
  const all = h("a", { class: "button primary", href: "puzzles" }, t("puzzle.all"));
  return notice("h1", t("puzzle.missing"), t("page.incompleteLink"), all);
}
