// The player's unfinished games, kept current on every page, and word of what happens in them.

/** @import { State, Summary } from "protocol" */
import { connectionStatus, me, onConnected, onPush } from "../core/connection.js";
import { Observable } from "../core/observable.js";
import { isTemporary } from "../core/refusal.js";
import { myUnfinishedGames, sidesIn } from "../core/rooms.js";
import { erase, onChangeInAnotherTab, remember } from "../core/storage.js";
import { otherMark } from "../core/variants.js";
import { shortName } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { toast } from "../ui/feedback.js";
import { playSound } from "../ui/sound.js";
import { notify, trackVisibleTab } from "./notifications.js";

/** The list is read at most this often, however fast its games are played in other tabs. */
const REST_MS = 500;
const RETRY_MS = 3000;

/** Those in which it is the player's turn come first. Null until they are known. */
export const myGames = new Observable(/** @type {Summary[] | null} */ (null));

/** Tells every tab, and the next visit, of a rated or tournament game: its room and its start. */
export const CONTEST_KEY = "contest";

let reading = false;
let wanted = false;
let statesSeen = 0;
let owner = "";

/**
 * Whether another person is waiting for the player's move. The bot does not mind waiting.
 * @param {Summary} game
 */
export function awaitsMe(game) {
  return isBetweenPeople(game) && isMyTurn(game);
}

export function followMyGames() {
  trackVisibleTab();
  onConnected(refreshMyGames);
  onPush("game_changed", refreshMyGames);
  onPush("state", absorb);
  // No word comes of a room that another of the player's tabs follows.
  document.addEventListener("visibilitychange", () => document.hidden || refreshMyGames());
  onChangeInAnotherTab(CONTEST_KEY, refreshMyGames);
  myGames.watch((games) => {
    if (!games) return;
    navigator.setAppBadge?.(games.filter(awaitsMe).length).catch(() => {});
    const contest = games.find(({ rated, mode }) => rated || mode === "tournament");
    if (contest) remember(CONTEST_KEY, `${contest.room} ${contest.created_at_ms}`);
    else erase(CONTEST_KEY);
  });
}

export async function refreshMyGames() {
  wanted = true;
  if (reading || !me.value) return;
  reading = true;
  while (wanted) {
    wanted = false;
    const restMs = await read(me.value.id);
    await new Promise((resolve) => setTimeout(resolve, restMs));
  }
  reading = false;
}

/**
 * @param {string} player
 * @returns How long to rest before reading again.
 */
async function read(player) {
  if (player !== owner) myGames.set(null);
  owner = player;
  const statesBefore = statesSeen;
  try {
    const games = await myUnfinishedGames();
    // A state that arrived meanwhile may be newer than the list, which would then undo it.
    const overtaken = statesSeen !== statesBefore;
    if (!overtaken || !myGames.value) update(games, { followed: false });
    wanted ||= overtaken;
    return REST_MS;
  } catch (error) {
    // Without a connection, the next one asks again.
    const retry = isTemporary(error) && connectionStatus.value === "online";
    wanted ||= retry;
    return retry ? RETRY_MS : REST_MS;
  }
}

/**
 * A room that this page follows sends its states in place of `game_changed`.
 * @param {State} state
 */
function absorb(state) {
  const games = myGames.value;
  const listed = games?.find(({ room }) => room === state.room);
  const belongs = !state.result && sidesIn(state).length > 0;
  if (listed || belongs) statesSeen++;
  if (!games || !(listed || belongs)) return;
  const summary = {
    ...state,
    created_at_ms: listed?.created_at_ms ?? Date.now(),
    ply: state.moves.length,
    last_move: state.moves.at(-1),
    rated: Boolean(state.rated),
  };
  update([...games.filter((game) => game !== listed), ...(belongs ? [summary] : [])], {
    followed: true,
  });
}

/**
 * @param {Summary[]} games
 * @param {{ followed: boolean }} source A room that is followed announces its own changes.
 */
function update(games, { followed }) {
  const before = myGames.value;
  myGames.set(games.sort((a, b) => urgency(b) - urgency(a) || b.created_at_ms - a.created_at_ms));
  if (!before) return;
  for (const room of new Set(
    [...before, ...games].filter(isBetweenPeople).map(({ room }) => room),
  )) {
    const [old, now] = [before, games].map((list) => list.find((game) => game.room === room));
    const text = newsOf(old, now);
    if (!text) continue;
    notify(text, room);
    if (followed || location.pathname.endsWith(room)) continue;
    if (now) playSound("match");
    toast(text, { href: `r/${room}`, label: t("mine.open") });
  }
}

/**
 * @param {Summary | undefined} old
 * @param {Summary | undefined} now
 */
function newsOf(old, now) {
  const game = now ?? old;
  if (game?.status !== "playing") return null;
  const name = shortName(game.players[otherMark(sidesIn(game)[0] ?? "x")]);
  if (!now) return t("mine.over", { name });
  if (old?.status !== "playing") return t("mine.begun", { name });
  const isNews = now.ply !== old.ply || !awaitsMe(old);
  return awaitsMe(now) && isNews ? t("mine.yourTurn", { name }) : null;
}

/** @param {Summary} game */
function urgency(game) {
  return Number(awaitsMe(game)) + Number(isMyTurn(game));
}

/** @param {Summary} game */
function isBetweenPeople({ mode }) {
  return mode !== "bot" && mode !== "self";
}

/** @param {Summary} game */
export function isMyTurn(game) {
  return game.mode !== "self" && sidesIn(game).some((side) => side === game.turn);
}
