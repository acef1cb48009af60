// The list of moves, and the buttons and keys that drive a replay.

/** @import { State } from "protocol" */
/** @import { Replay } from "./replay.js" */
import { cellName, markOn } from "../core/variants.js";
import { durationText } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { markIcon } from "../ui/marks.js";

const KEEP_THEIR_KEYS = 'dialog, select, textarea, input[type="text"]';

/** A click leaves the focus on a radio button or a cell, but the keys are then meant for the replay. */
let clicked = false;
addEventListener("pointerdown", () => {
  clicked = true;
});
addEventListener("keydown", ({ key }) => {
  clicked &&= key !== "Tab";
});

/**
 * @param {Replay} replay
 * @param {Partial<Record<"label" | "first" | "back" | "forward" | "last", string>>} [labels]
 *   For steps that are not moves.
 */
export function replayControls(replay, labels = {}) {
  const text = (/** @type {keyof typeof labels} */ name) => labels[name] ?? t(`replay.${name}`);
  const { ply, playing } = replay.cursor.value;
  // Not `disabled`, which would drop the keyboard's focus on reaching either end.
  const atStart = { "aria-disabled": ply === 0 && "true" };
  const atEnd = { "aria-disabled": ply === replay.length && "true" };
  return h(
    "div",
    { class: "replay", role: "group", "aria-label": text("label") },
    iconButton("first", text("first"), () => replay.goTo(0), atStart),
    iconButton("back", text("back"), () => replay.step(-1), atStart),
    iconButton(playing ? "pause" : "play", t(playing ? "replay.pause" : "replay.play"), () =>
      replay.toggle(),
    ),
    iconButton("forward", text("forward"), () => replay.step(1), atEnd),
    iconButton("last", text("last"), () => replay.goTo(replay.length), atEnd),
    h("span", { class: "muted" }, `${ply} / ${replay.length}`),
  );
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @param {string} [except] Selects more elements that keep these keys when reached by keyboard.
 */
export function listenToReplayKeys(replay, signal, except) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => replay.step(-1),
    ArrowRight: () => replay.step(1),
    Home: () => replay.goTo(0),
    End: () => replay.goTo(replay.length),
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key];
    const exempt = [KEEP_THEIR_KEYS, ...(clicked ? [] : ["input", except])].filter(Boolean).join();
    const elsewhere = event.target instanceof Element && event.target.closest(exempt);
    if (!action || elsewhere || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  // Captured, so that it goes before the board's own use of these keys.
  addEventListener("keydown", onKey, { signal, capture: true });
}

/**
 * @param {State} state
 * @param {Replay | null} replay Makes each move a button that leads to it.
 */
export function moveList(state, replay) {
  const current = replay?.cursor.value.ply ?? state.moves.length;
  return state.moves.map((cell, ply) => {
    const mark = markOn(state.board, cell);
    const ms = ply < (state.preset ?? 0) ? null : state.move_times_ms?.[ply];
    const content = [
      h("span", { class: "move-number" }, ply + 1),
      mark && markIcon(mark, state),
      h("span", {}, cellName(state, cell)),
      ms != null && h("span", { class: "move-time" }, moveTime(ms)),
    ];
    const attributes = { class: "move", "aria-current": ply + 1 === current && "step" };
    const onclick = () => replay?.goTo(ply + 1);
    const move = replay
      ? h("button", { ...attributes, type: "button", tabindex: -1, onclick }, content)
      : h("span", attributes, content);
    return h("li", {}, move);
  });
}

/** @param {number} ms */
function moveTime(ms) {
  const precision = ms < 10_000 ? 100 : ms < 120_000 ? 1000 : ms < 7_200_000 ? 60_000 : 3_600_000;
  return durationText(Math.round(ms / precision) * precision);
}
