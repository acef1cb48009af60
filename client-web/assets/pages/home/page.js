// The home page: a board to start on, the ways to play, and the lobby.

/** @import { Lobby, Summary } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { lookOf } from "../../board/look-of.js";
import { connectionStatus } from "../../core/connection.js";
import { followLobby } from "../../core/lobby.js";
import { settings } from "../../core/settings.js";
import { cellName, middleCell, startOf, withMark } from "../../core/variants.js";
import { t } from "../../i18n/i18n.js";
import { unfinishedLocalRooms } from "../../local/store.js";
import { gameCard, listSection, openGames } from "../../parts/lists.js";
import { awaitsMe, myGames, refreshMyGames } from "../../parts/my-games.js";
import { startGame } from "../../parts/start-game.js";
import { h, patch, svg } from "../../ui/dom.js";
import { steadily } from "../../ui/steady.js";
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
  const intro = h(
    "div",
    {},
    h("h1", {}, t("home.title")),
    h("p", { class: "tagline muted" }, t("home.tagline")),
  );
  const hero = h("div", { class: "hero" }, intro, openingBoard(signal), setup(signal));
  const [urgent, lists] = [h("div", { class: "awaiting" }), h("div", { class: "lobby" })];
  const home = h("div", { class: "home" }, urgent, hero, lists);
  /** @type {Lobby | undefined} */
  let lobby;
  /** @type {Summary[]} */
  let onDevice = [];

  function drawLists() {
    const awaiting = (myGames.value ?? []).filter(awaitsMe);
    patch(urgent, listSection(t("mine.awaiting"), "cards", awaiting.map(gameCard)));
    patch(lists, lobbyView(lobby, onDevice));
  }

  drawLists();
  main.append(home);
  myGames.watch(() => steadily(home, drawLists), signal);
  followLobby({}, signal, (latest) => {
    lobby = latest;
    steadily(home, drawLists);
  });
  refreshMyGames();
  connectionStatus.watch(() => steadily(home, drawLists), signal);
  unfinishedOnDevice().then((games) => {
    onDevice = games;
    steadily(home, drawLists);
  });
}

/** Showing them takes the engine, which is loaded only if there are any. */
async function unfinishedOnDevice() {
  const describe = (/** @type {string} */ room) =>
    import("../../local/view.js").then(({ describeGame }) => describeGame(room)).catch(() => []);
  return (
    await Promise.all(unfinishedLocalRooms().slice(0, UNFINISHED_SHOWN).map(describe))
  ).flat();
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
    const start = startOf(shape);
    const draw = () => svg("g", { class: "sample-mark" }, lookOf(shape).mark(start.turn));
    const notes = new Map([[middleCell(shape), { label: "", draw }]]);
    const showEmpty = () => board.show({ ...start, playable: true, notes });
    const caption = h("p", { class: "muted" }, t("home.opening"));
    const board = new Board(shape, {
      onSelect() {
        const cell = board.selected;
        caption.textContent =
          cell === null ? t("home.opening") : t("status.tapAgain", { cell: cellName(shape, cell) });
      },
      async onPlay(cell) {
        board.show({ board: withMark(start.board, cell, start.turn), last: cell, pending: cell });
        await startGame({ ...chosenGame(), opponent: "bot", side: start.turn }, cell);
        showEmpty();
      },
    });
    showEmpty();
    element.replaceChildren(board.element, caption);
  }, signal);
  return element;
}

/**
 * @param {Lobby | undefined} lobby
 * @param {Summary[]} onDevice
 */
function lobbyView(lobby, onDevice) {
  const lost = connectionStatus.value === "lost";
  const mine = [...onDevice, ...(myGames.value ?? []).filter((game) => !awaitsMe(game))];
  const open = lobby ? openGames(lobby) : [];
  const live = lobby?.playing ?? [];
  const more =
    mine.length > UNFINISHED_SHOWN &&
    h(
      "a",
      { href: "games" },
      t("mine.all", { count: (myGames.value?.length ?? 0) + onDevice.length }),
    );
  return [
    listSection(t("lobby.mine"), "cards", mine.slice(0, UNFINISHED_SHOWN).map(gameCard)),
    more,
    listSection(t("lobby.open"), "list", open),
    listSection(t("lobby.live"), "cards", live.map(gameCard)),
    lost && h("p", { class: "offline-lobby muted" }, t("lobby.offline")),
    !lost &&
      lobby &&
      open.length + live.length === 0 &&
      h("p", { class: "quiet-lobby muted" }, t("lobby.quiet")),
  ];
}
