// The home page: a board to start on, the ways to play, and the lobby.

/** @import { Lobby, Summary } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { lookOf } from "../../board/look-of.js";
import { onConnected } from "../../core/connection.js";
import { followLobby } from "../../core/lobby.js";
import { myUnfinishedGames } from "../../core/rooms.js";
import { settings } from "../../core/settings.js";
import { boardAfter, middleCell } from "../../core/variants.js";
import { t } from "../../i18n/i18n.js";
import { gameCard, listSection, openGames } from "../../parts/lists.js";
import { startGame } from "../../parts/start-game.js";
import { h, patch, svg } from "../../ui/dom.js";
import { setTab } from "../../ui/tab.js";
import { chosenGame, mainOptions, moreOptions, waysToPlay } from "./setup.js";
import { chosenShape, variantPicker } from "./variant-picker.js";

const UNFINISHED_SHOWN = 6;

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { signal }) {
  setTab(null);
  const hero = h("div", { class: "hero" }, setup(signal), openingBoard(signal));
  main.append(h("div", { class: "home" }, hero, lobby(signal)));
}

/** @param {AbortSignal} signal */
function setup(signal) {
  const choices = h("div", { class: "stack" });
  const more = h("div", { class: "more-options" });
  settings.watch(() => {
    patch(choices, variantPicker(), waysToPlay(), h("div", { class: "fields" }, mainOptions()));
    patch(more, moreOptions());
  }, signal);
  return h(
    "div",
    { class: "setup" },
    h("h1", {}, t("home.title")),
    h("p", { class: "tagline muted" }, t("home.tagline")),
    choices,
    h("details", {}, h("summary", {}, t("home.more")), more),
  );
}

/**
 * An empty board on which a move starts a game against the bot.
 * @param {AbortSignal} signal
 */
function openingBoard(signal) {
  const element = h("div", { class: "opening" });
  let shown = "";
  settings.watch(() => {
    const shape = chosenShape();
    if (shape.variant === shown) return;
    shown = shape.variant;
    const empty = boardAfter(shape, []);
    const draw = () => svg("g", { class: "sample-mark" }, lookOf(shape).mark("x"));
    const notes = new Map([[middleCell(shape), { label: "", draw }]]);
    const showEmpty = () =>
      board.show({
        board: empty,
        turn: "x",
        legal: [...empty].map((_, cell) => cell),
        playable: true,
        notes,
      });
    const board = new Board(shape, {
      async onPlay(cell) {
        board.show({ board: boardAfter(shape, [cell]), last: cell, pending: cell });
        await startGame({ ...chosenGame(), opponent: "bot", side: "x" }, cell);
        showEmpty();
      },
    });
    showEmpty();
    element.replaceChildren(board.element, h("p", { class: "muted" }, t("home.opening")));
  }, signal);
  return element;
}

/** @param {AbortSignal} signal */
function lobby(signal) {
  const element = h("div", { class: "lobby" });
  /** @type {Lobby | undefined} */
  let latest;
  /** @type {Summary[]} */
  let mine = [];

  function render() {
    const open = latest ? openGames(latest) : [];
    const live = latest?.playing ?? [];
    const quiet = latest && open.length + live.length === 0;
    patch(
      element,
      listSection(t("lobby.mine"), "cards", mine.slice(0, UNFINISHED_SHOWN).map(gameCard)),
      listSection(t("lobby.open"), "list", open),
      listSection(t("lobby.live"), "cards", live.map(gameCard)),
      quiet && h("p", { class: "quiet-lobby muted" }, t("lobby.quiet")),
    );
  }

  followLobby({}, signal, (lobby) => {
    latest = lobby;
    render();
  });
  async function refreshMine() {
    mine = await myUnfinishedGames().catch(() => mine);
    render();
  }
  onConnected(refreshMine, signal);
  document.addEventListener("visibilitychange", () => document.hidden || refreshMine(), { signal });
  return element;
}
