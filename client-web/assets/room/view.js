// A room on the page: it lays out the parts, and redraws them whenever anything changes.

/** @import { State } from "protocol" */
/** @import { BoardView } from "../board/board.js" */
/** @import { Diagram } from "../board/look.js" */
/** @import { RoomModel, Snapshot } from "./model.js" */
/** @import { Scene } from "./scene.js" */
import { Board } from "../board/board.js";
import { lookOf } from "../board/look-of.js";
import { groupPath } from "../core/groups.js";
import { MARKS, sidesIn } from "../core/rooms.js";
import { settings } from "../core/settings.js";
import { otherMark, withMark } from "../core/variants.js";
import { termsText, versusText } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { foulText, moveText } from "../parts/move-text.js";
import { pastBoards } from "../parts/past-boards.js";
import { Replay } from "../parts/replay.js";
import { listenToReplayKeys, moveList, replayControls } from "../parts/replay-view.js";
import { h, patch } from "../ui/dom.js";
import { announce, toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { ignoreTapsBriefly, steadily } from "../ui/steady.js";
import { cueChange, lowTimeAlarm, nameTab } from "./cues.js";
import { Hint } from "./hint.js";
import { guestCard, hostCard } from "./invitation.js";
import { mayMove, nextMark, shownMoves } from "./model.js";
import { nextSteps, noteClimb } from "./next-steps.js";
import { playerBar } from "./player-bar.js";
import { prompts } from "./prompts.js";
import { followReactions } from "./reactions.js";
import { showResultMoment } from "./result-moment.js";
import { statusView } from "./status.js";
import { toolbar } from "./toolbar.js";

const TICK_MS = 100;

/**
 * @typedef {object} RoomOptions
 * @property {AbortSignal} signal
 * @property {boolean} [watchOnly] Never offer the free seat.
 * @property {boolean} [watching] Offer it only in the panel, since the visitor chose to watch.
 * @property {string} [badge] Says why this game is on show.
 * @property {() => void} [onWatch] The visitor chose not to take the free seat.
 * @property {() => void} [onNext] The spectator wants another game.
 * @property {(replay: Replay) => void} [onReplay] The game is over, and can be stepped through.
 * @property {(state: State) => void} [onEnd] The game has just ended, in view.
 * @property {(room: string) => void} [onRematch] A rematch has just begun, in that room.
 */

export class RoomView {
  element;
  #options;
  #board;
  #emotes;
  #model;
  #hint;
  #alarm = lowTimeAlarm();
  /** @type {Snapshot} */
  #snapshot;
  /** @type {Replay | null} */
  #replay = null;
  /** @type {((ply: number) => Diagram) | null} */
  #diagramAt = null;
  /** @type {typeof hostCard | typeof guestCard | null} */
  #card = null;
  #parts = {
    title: h("h1", { class: "visually-hidden" }),
    stage: h("div", { class: "stage" }),
    overlay: h("div", { class: "overlay" }),
    far: h("div", { class: "seat far" }),
    near: h("div", { class: "seat near" }),
    terms: h("div", { class: "terms" }),
    moves: h("ol", {
      class: "moves",
      tabindex: 0,
      "aria-label": t("replay.moves"),
      "data-empty": t("replay.empty"),
    }),
    controls: h("div", { class: "controls" }),
  };

  /**
   * @param {RoomModel} model
   * @param {Snapshot} first
   * @param {RoomOptions} options
   */
  constructor(model, first, options) {
    const { signal } = options;
    this.#options = { ...options };
    this.#snapshot = first;
    this.#model = model;
    this.#hint = new Hint();
    this.#emotes = followReactions(model.transport, first.state, signal);
    this.#board = new Board(first.state, {
      onPlay: (cell) => model.play(cell),
      onRefuse: (cell) => explainRefusal(this.#snapshot, cell),
      onSelect: () => this.#drawPanel(),
    });
    const { title, stage, overlay, far, near, terms, moves, controls } = this.#parts;
    stage.append(overlay, this.#board.element);
    this.element = h(
      "div",
      { class: "room", "data-look": lookOf(first.state).name },
      title,
      stage,
      far,
      near,
      h("div", { class: "panel" }, controls, terms, moves),
    );

    ignoreTapsBriefly(this.element);
    cueChange(null, first);
    model.snapshot.watch((snapshot) => snapshot && this.#update(snapshot), signal);
    for (const observable of [settings, this.#hint.advice, this.#emotes])
      observable.watch(() => this.#draw(), signal);
    const ticker = setInterval(
      () => isCountingDown(this.#snapshot.state) && this.#drawPanel(),
      TICK_MS,
    );
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /** @param {Snapshot} snapshot */
  #update(snapshot) {
    const before = this.#snapshot;
    const { state } = snapshot;
    this.#snapshot = snapshot;
    cueChange(before, snapshot);
    if (state.result && !this.#replay) this.#startReplay(state);
    this.#draw();
    if (state.result && !before.state.result) {
      showResultMoment(this.#parts.stage, snapshot);
      this.#options.onEnd?.(state);
    }
    if (state.rematch && !before.state.rematch) this.#options.onRematch?.(state.rematch);
  }

  /** @param {State} state */
  #startReplay(state) {
    const { signal, onReplay } = this.#options;
    const replay = new Replay(state.moves.length, signal);
    let shown = replay.length;
    this.#replay = replay;
    noteClimb(state);
    this.#diagramAt = pastBoards(state, () => this.#draw(), signal);
    onReplay?.(replay);
    listenToReplayKeys(replay, signal);
    replay.cursor.watch(({ ply }) => {
      if (ply !== shown && ply > 0) announce(moveText(state, ply - 1));
      shown = ply;
      this.#draw();
    }, signal);
  }

  /** @returns {Scene} */
  #scene() {
    return {
      ...this.#snapshot,
      transport: this.#model.transport,
      choose: (choice) => this.#model.choose(this.#snapshot.state, choice),
      replay: this.#replay,
      hint: this.#hint,
      seatOnOffer: Boolean(this.#options.watching),
      onNext: this.#options.onNext,
      selected: this.#board.selected,
    };
  }

  #draw() {
    const { state } = this.#snapshot;
    const { title, terms, moves } = this.#parts;
    this.#board.show(boardView(this.#scene(), this.#diagramAt));
    this.#drawInvitation();
    this.#drawPanel();
    patch(title, versusText(state.players));
    patch(terms, termsLine(state, this.#options.badge));
    patch(moves, moveList(state, this.#replay));
    const current = moves.querySelector("[aria-current]");
    if (current instanceof HTMLElement)
      moves.scrollTop = current.offsetTop - moves.clientHeight / 2;
    nameTab(this.#snapshot);
  }

  /** The parts that change with time alone. */
  #drawPanel() {
    const scene = this.#scene();
    const { far, near, controls } = this.#parts;
    const [side = "x"] = sidesIn(scene.state);
    patch(near, playerBar(scene, side, this.#emotes.value[side]));
    patch(far, playerBar(scene, otherMark(side), this.#emotes.value[otherMark(side)]));
    steadily(controls, () => patch(controls, controlsView(scene, this.#card === null)));
    this.#alarm(scene);
  }

  #drawInvitation() {
    const { state } = this.#snapshot;
    const { overlay } = this.#parts;
    const forVisitor = this.#options.watchOnly || this.#options.watching ? null : guestCard;
    const card =
      state.status !== "waiting" ? null : sidesIn(state).length > 0 ? hostCard : forVisitor;
    if (card === this.#card) return;
    this.#card = card;
    const onWatch = () => {
      this.#options.watching = true;
      this.#options.onWatch?.();
      this.#draw();
    };
    const hadFocus = overlay.contains(document.activeElement);
    overlay.replaceChildren(...(card ? [card(this.#scene(), onWatch)] : []));
    this.#board.element.toggleAttribute("inert", card !== null);
    ignoreTapsBriefly(this.#parts.stage);
    if (hadFocus) this.#board.focus();
  }
}

/**
 * The status and the prompts share a space of fixed height, so that an offer moves no tool.
 * @param {Scene} scene
 * @param {boolean} withSteps Not while an invitation shows the way on.
 */
function controlsView(scene, withSteps) {
  const asked = prompts(scene);
  return [
    h(
      "div",
      { class: "message" },
      statusView(scene, asked.length > 0),
      asked,
      withSteps && nextSteps(scene),
    ),
    scene.replay?.length ? replayControls(scene.replay) : null,
    toolbar(scene),
  ];
}

/**
 * @param {Scene} scene
 * @param {((ply: number) => Diagram) | null} diagramAt
 * @returns {BoardView}
 */
function boardView(scene, diagramAt) {
  const { state, pending, replay } = scene;
  const moves = shownMoves(scene);
  const numbered = settings.value.moveNumbers ? moves : null;
  if (replay && diagramAt) return { ...diagramAt(replay.cursor.value.ply), numbered };
  const mark = nextMark(state);
  return {
    board: pending && mark ? withMark(state.board, pending.cell, mark) : state.board,
    boards: state.boards,
    turn: mark,
    legal: pending ? [] : state.legal,
    forbidden: pending ? null : state.forbidden,
    last: moves.at(-1),
    playable: mayMove(scene),
    pending: pending?.cell,
    notes: scene.hint.notes(scene),
    numbered,
  };
}

/**
 * @param {State} state
 * @param {string} [badge]
 */
function termsLine(state, badge) {
  const { group, tournament, spectators: count } = state;
  return [
    badge && h("span", { class: "badge" }, badge),
    h("span", {}, termsText(state)),
    tournament && h("span", {}, t("tournament.fixture", { ...tournament })),
    group && h("a", { href: groupPath(group) }, t("group.title", { code: group })),
    count > 0 &&
      !state.result &&
      h("span", { class: "spectators" }, icon("eye"), t("game.watching", { count })),
  ];
}

/** @param {State} state */
function isCountingDown({ clock, abort_in_ms, players }) {
  return (
    Boolean(clock?.running) ||
    abort_in_ms != null ||
    MARKS.some((mark) => players[mark]?.claimable_in_ms != null)
  );
}

/**
 * Tells a player why an empty cell did not take their mark, and anyone why a cell is forbidden.
 * @param {Snapshot} snapshot
 * @param {number} cell
 */
function explainRefusal(snapshot, cell) {
  const { state } = snapshot;
  if (!state.turn || state.board[cell] !== "." || snapshot.pending) return;
  const foul = foulText(state, cell);
  if (foul) toast(foul);
  else if (mayMove(snapshot)) toast(t(state.choices ? "opening.chooseFirst" : "status.litBoard"));
  else if (sidesIn(state).length > 0) toast(t("error.not_your_turn"));
}
