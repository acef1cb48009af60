// The analysis board: `?variant=&moves=` for any position, or `?room=` for a finished game.

/** @import { Position, State } from "protocol" */
/** @import { Visit } from "../../router/router.js" */
import { Board } from "../../board/board.js";
import { lookOf } from "../../board/look-of.js";
import { get } from "../../core/http.js";
import { isRefusal } from "../../core/refusal.js";
import { settings } from "../../core/settings.js";
import { NAMED_VARIANTS } from "../../core/variants.js";
import { position } from "../../engine/answers.js";
import { explain, variantName, versusText } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { isLocal } from "../../local/store.js";
import { describeGame } from "../../local/view.js";
import { listenToReplayKeys, replayControls } from "../../parts/replay-view.js";
import { navigate, runsHere, setQuery, showPage } from "../../router/router.js";
import { button, select } from "../../ui/controls.js";
import { h, patch } from "../../ui/dom.js";
import { failure, loading, notice } from "../../ui/notice.js";
import { steadily } from "../../ui/steady.js";
import { setTab } from "../../ui/tab.js";
import { bestLineView, mistakesView, movesView, verdictView } from "./findings.js";
import { mistakesOf } from "./mistakes.js";
import { entryForm } from "./move-entry.js";
import { Study } from "./study.js";
import { worthNotes } from "./worth.js";

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export async function mount(main, { query, signal }) {
  setTab(t("analysis.title"));
  runsHere.set(true);
  main.append(loading());
  const content = await open(query, signal).catch(refusalNotice);
  if (!signal.aborted) main.replaceChildren(content);
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function open(query, signal) {
  const room = query.get("room");
  const game = room ? await gameIn(room, signal) : null;
  if (game && game.status !== "finished") {
    const back = h("a", { class: "button primary", href: `r/${game.room}` }, t("analysis.toGame"));
    return notice("h1", t("analysis.unfinished"), t("analysis.unfinishedText"), back);
  }
  const variant = game?.variant ?? query.get("variant") ?? "classic";
  const moves = query.get("moves") ?? game?.moves.join();
  const end = await position(variant, moves ?? "", signal);
  const study = new Study(end, signal);
  const ply = Number.parseInt(query.get("move") ?? "", 10);
  if (Number.isInteger(ply)) study.replay.goTo(ply);
  return analysisView(study, end, game, signal);
}

/**
 * @param {string} room
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
function gameIn(room, signal) {
  return isLocal(room) ? describeGame(room) : get(`rooms/${encodeURIComponent(room)}`, {}, signal);
}

/** @param {unknown} error */
function refusalNotice(error) {
  const restart = h("a", { class: "button primary", href: "analysis" }, t("analysis.clear"));
  if (isRefusal(error, "no_such_room", "not_found")) {
    const mine = h("a", { class: "button", href: "games" }, t("nav.games"));
    return notice("h1", t("room.missing"), t("room.missingText"), restart, mine);
  }
  if (isRefusal(error, "not_on_device", "damaged"))
    return notice("h1", t("local.cannotOpen"), explain(error), restart);
  if (!isRefusal(error, "bad_request")) return failure("h1", error, showPage);
  return notice("h1", t("analysis.unreadable"), t("analysis.unreadableText"), restart);
}

/**
 * @param {Study} study
 * @param {Position} shown On show until the engine has described the one that is wanted.
 * @param {State | null} game The stored game that the study began as.
 * @param {AbortSignal} signal
 */
function analysisView(study, shown, game, signal) {
  // A cell that looks illegal may not be, after a click that the engine has yet to judge.
  const onPlay = (/** @type {number} */ cell) => study.play([cell]);
  const board = new Board(study.shape, { onPlay, onRefuse: onPlay, onSelect: draw });
  const verdict = h("div", { class: "status", role: "status" });
  const [controls, setup] = [h("div", {}), h("div", { class: "setup" })];
  const [line, mistakeList, moves] = ["line", "mistakes", "played"].map((name) =>
    h("section", { class: name }),
  );

  const legend =
    study.shape.variant !== "classic" && h("p", { class: "legend muted" }, t("analysis.legend"));
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "controls" }, verdict, controls),
    line,
    mistakeList,
    moves,
    h("section", { class: "more" }, setup, entryForm(study), legend),
  );

  function draw() {
    shown = study.positionAt(study.ply) ?? shown;
    const isWanted = shown === study.positionAt(study.ply);
    board.show({
      ...shown,
      playable: true,
      last: shown.moves.at(-1),
      line: shown.result?.line,
      numbered: settings.value.moveNumbers ? shown.moves : null,
      notes: worthNotes(study.shape, isWanted ? study.analysisAt(study.ply) : undefined),
    });
    // Findings arrive by themselves, and push down whatever is under them.
    steadily(panel, drawPanel);
    recordInAddress(study, game);
  }

  function drawPanel() {
    const mistakes = mistakesOf(study);
    patch(verdict, verdictView(study, shown, board.selected));
    patch(controls, replayControls(study.replay));
    patch(line, !shown.result && bestLineView(study));
    patch(
      mistakeList,
      study.moves.length > 0 && mistakesView(study, mistakes, resultOf(study, game), game?.room),
    );
    patch(moves, study.moves.length > 0 && movesView(study, mistakes));
    patch(setup, setupView(study, game));
  }

  study.changes.watch(draw, signal);
  // The board keeps its arrow keys, since moves are played on it.
  listenToReplayKeys(study.replay, signal, ".board");
  return h(
    "div",
    { class: "room analysis", "data-look": lookOf(study.shape).name },
    h("h1", { class: "visually-hidden" }, t("analysis.title")),
    h("div", { class: "stage" }, board.element),
    panel,
  );
}

/**
 * @param {Study} study
 * @param {State | null} game
 */
function resultOf(study, game) {
  const isGame = study.moves.join() === game?.moves.join();
  return isGame ? game.result : study.positionAt(study.moves.length)?.result;
}

/**
 * @param {Study} study
 * @param {State | null} game
 */
function setupView(study, game) {
  const { variant } = study.shape;
  if (game) {
    const forkAt = study.moves.findIndex((cell, ply) => cell !== game.moves[ply]);
    const restore = () => study.setLine(game.moves, forkAt < 0 ? study.ply : forkAt);
    return [
      h("a", { href: `r/${game.room}` }, versusText(game.players)),
      study.moves.join() !== game.moves.join() &&
        button(t("analysis.toGame"), restore, { icon: "undo" }),
    ];
  }
  const variants = [...new Set([...NAMED_VARIANTS, settings.value.custom, variant])];
  return [
    select(t("analysis.game"), variants, variant, variantName, (chosen) =>
      navigate(`analysis?variant=${chosen}`),
    ),
    button(t("analysis.clear"), () => study.setLine([], 0)),
    variant === "classic" &&
      study.positionAt(study.ply)?.turn &&
      h("a", { href: `learn?moves=${study.moves.slice(0, study.ply)}` }, t("learn.title")),
  ];
}

/**
 * @param {Study} study
 * @param {State | null} game
 */
function recordInAddress({ moves, ply }, game) {
  const unchanged = moves.join() === (game?.moves.join() ?? "");
  setQuery({ moves: unchanged ? null : moves.join(), move: ply === moves.length ? null : ply });
}
