// "How the bot thinks": `?moves=` is a 3x3 position, `?method=` a search of it, `?step=` how far.

/** @import { Position, SearchMethod, SearchTree } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { get } from "../../core/http.js";
import { isRefusal } from "../../core/refusal.js";
import { markAt } from "../../core/variants.js";
import { markName } from "../../i18n/describe.js";
import { locale, t } from "../../i18n/i18n.js";
import { setQuery } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { failure, loading, notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";
import { CLASSIC } from "./narration.js";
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
export function mount(main, { query, signal }) {
  setTab(t("learn.title"));
  /** @type {Choice} */
  let choice = {
    moves: query.get("moves") ?? PRESETS[0][1],
    method: METHODS.find((method) => method === query.get("method")) ?? "minimax",
  };
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());
  const onPlay = (/** @type {number} */ cell) =>
    choose({ moves: choice.moves ? `${choice.moves},${cell}` : `${cell}` });
  const board = new Board(CLASSIC, { onPlay });
  const [setup, methods] = [
    h("div", { class: "stack" }),
    h("div", { class: "methods card stack" }),
  ];
  const result = h("div", { class: "search" }, loading());

  /** @param {Partial<Choice>} changes */
  function choose(changes) {
    choice = { ...choice, ...changes };
    setQuery(choice);
    show(0);
  }

  /** @param {number} step */
  async function show(step) {
    showing.abort();
    showing = new AbortController();
    const choiceSignal = showing.signal;
    try {
      /** @type {Position} */
      const position = await get(
        "position",
        { variant: "classic", moves: choice.moves },
        choiceSignal,
      );
      /** @type {SearchTree | null} */
      const search = position.turn ? await get("tree", choice, choiceSignal) : null;
      if (choiceSignal.aborted) return;
      choice.moves = position.moves.join();
      board.show({
        ...position,
        playable: true,
        last: position.moves.at(-1),
        line: position.result?.line,
      });
      patch(setup, setupView(position, choose));
      patch(methods, search && methodsView(position, search, choice.method, choose));
      result.replaceChildren(
        search
          ? stepper(position, choice.method, search, step, choiceSignal)
          : notice("h2", t("learn.over"), t("learn.overText")),
      );
    } catch (error) {
      if (!choiceSignal.aborted) result.replaceChildren(refusalNotice(error, choose));
    }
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
function methodsView({ moves }, { costs }, chosen, choose) {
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
  const [max, min] = [markAt(moves.length), markAt(moves.length + 1)].map(markName);
  return [
    h("fieldset", { "aria-label": t("learn.methods") }, options),
    h("p", { class: "muted" }, t(`learn.about.${chosen}`, { max, min })),
  ];
}
