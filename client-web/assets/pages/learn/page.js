// "How the bot thinks": `?moves=` is a 3x3 position, `?method=` a search of it, `?step=` how far.

/** @import { Position, SearchMethod, SearchTree } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { isRefusal } from "../../core/refusal.js";
import { CLASSIC, otherMark, withMark } from "../../core/variants.js";
import * as engine from "../../engine/answers.js";
import { markName } from "../../i18n/describe.js";
import { locale, t } from "../../i18n/i18n.js";
import { closedNotice } from "../../parts/fair-play.js";
import { runsHere, setQuery } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { failure, loading, notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";
import { stepper } from "./stepper.js";

/** The page opens on the small one: its tree has wins, losses, cut-offs and a repeat. */
const PRESETS = /** @type {const} */ ([
  ["small", "3,0,4,2,6"],
  ["medium", "0,4,8"],
  ["whole", ""],
]);
/** @type {SearchMethod[]} */
const METHODS = ["minimax", "alpha_beta", "memory"];

/** @typedef {{ moves: string, method: SearchMethod }} Choice */

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export async function mount(main, visit) {
  setTab(t("learn.title"));
  runsHere.set(true);
  const closed = await closedNotice(visit.signal);
  if (closed) main.append(closed);
  else if (!visit.signal.aborted) showSearch(main, visit);
}

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
function showSearch(main, { query, signal }) {
  /** @type {Choice} */
  let choice = {
    moves: query.get("moves") ?? PRESETS[0][1],
    method: METHODS.find((method) => method === query.get("method")) ?? "minimax",
  };
  let showing = new AbortController();
  let asking = new AbortController();
  signal.addEventListener("abort", () => {
    showing.abort();
    asking.abort();
  });
  /** What is on the board, which `choice` may be ahead of. @type {Position | undefined} */
  let shown;
  const board = new Board(CLASSIC, { onPlay });
  const [setup, methods] = [
    h("div", { class: "stack" }),
    h("div", { class: "methods card stack" }),
  ];
  const result = h("div", { class: "search" }, loading());

  /**
   * Shows the move at once. The board takes no other until it is known what may follow.
   * @param {number} cell
   */
  function onPlay(cell) {
    if (!shown?.turn) return;
    board.show({ board: withMark(shown.board, cell, shown.turn), last: cell });
    choose({ moves: [...shown.moves, cell].join() });
  }

  /** @param {Partial<Choice>} changes */
  function choose(changes) {
    choice = { ...choice, ...changes };
    setQuery(choice);
    show(0);
  }

  /** @param {number} step */
  async function show(step) {
    asking.abort();
    asking = new AbortController();
    const choiceSignal = asking.signal;
    try {
      const position = await engine.position("classic", choice.moves, choiceSignal);
      const search =
        position.turn && (await engine.tree(position.moves, choice.method, choiceSignal));
      if (choiceSignal.aborted) return;
      shown = position;
      choice.moves = position.moves.join();
      board.show({
        ...position,
        playable: true,
        last: position.moves.at(-1),
        line: position.result?.line,
      });
      patch(setup, setupView(position, choose));
      patch(methods, search && methodsView(position, search, choice.method, choose));
      replaceResult((shownSignal) =>
        search
          ? stepper(position, choice.method, search, step, shownSignal)
          : notice("h2", t("learn.over"), t("learn.overText")),
      );
    } catch (error) {
      if (!choiceSignal.aborted) replaceResult(() => refusalNotice(error, choose));
    }
  }

  /**
   * The search on show keeps its keys until the next one has arrived.
   * @param {(signal: AbortSignal) => Element} view
   */
  function replaceResult(view) {
    showing.abort();
    showing = new AbortController();
    result.replaceChildren(view(showing.signal));
  }

  main.append(
    h(
      "div",
      { class: "page learn" },
      h(
        "div",
        { class: "intro stack" },
        h("h1", {}, t("learn.title")),
        h("p", {}, t("learn.intro")),
      ),
      h("div", { class: "start card" }, board.element, setup),
      methods,
      result,
    ),
  );
  show(Number.parseInt(query.get("step") ?? "", 10) || 0);
}

/**
 * @param {unknown} error
 * @param {(changes: Partial<Choice>) => void} choose
 */
function refusalNotice(error, choose) {
  if (!isRefusal(error, "bad_request")) return failure("h2", error, () => choose({}));
  const restart = button(t("learn.first"), () => choose({ moves: PRESETS[0][1] }), {
    kind: "primary",
  });
  return notice("h2", t("analysis.unreadable"), t("analysis.unreadableText"), restart);
}

/**
 * @param {Position} position
 * @param {(changes: Partial<Choice>) => void} choose
 */
function setupView({ moves, turn }, choose) {
  const preset = (/** @type {(typeof PRESETS)[number]} */ [name, line]) =>
    button(t(`learn.preset.${name}`), () => choose({ moves: line }), {
      "aria-pressed": String(line === moves.join()),
    });
  const undo = () => choose({ moves: moves.slice(0, -1).join() });
  return [
    h("h2", {}, t("learn.position")),
    turn && h("p", { class: "muted" }, t("learn.positionText", { mark: markName(turn) })),
    h(
      "div",
      { class: "row" },
      PRESETS.map(preset),
      button(t("learn.undo"), undo, {
        icon: "undo",
        "aria-disabled": moves.length === 0 && "true",
      }),
    ),
  ];
}

/**
 * @param {Position} position
 * @param {SearchTree} search
 * @param {SearchMethod} chosen
 * @param {(changes: Partial<Choice>) => void} choose
 */
function methodsView({ turn }, { costs }, chosen, choose) {
  const options = costs.map(({ method, nodes }) =>
    h(
      "label",
      { class: "method" },
      h("input", {
        type: "radio",
        name: "method",
        checked: method === chosen,
        onchange: () => choose({ method }),
      }),
      h("span", {}, t(`learn.method.${method}`)),
      h("b", {}, nodes.toLocaleString(locale())),
      h("span", { class: "muted" }, t("learn.nodes", { count: nodes })),
    ),
  );
  const [max, min] = turn ? [turn, otherMark(turn)].map((mark) => markName(mark)) : [];
  return [
    h("fieldset", { "aria-label": t("learn.methods") }, options),
    h("p", { class: "muted" }, t(`learn.about.${chosen}`, { max, min })),
  ];
}
