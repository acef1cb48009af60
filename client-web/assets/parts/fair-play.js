// The engine gives no advice to a player during a contest, which is a rated or tournament game.

import { connectionStatus } from "../core/connection.js";
import { onChangeInAnotherTab, recall } from "../core/storage.js";
import { t } from "../i18n/i18n.js";
import { showPage } from "../router/router.js";
import { h } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { CONTEST_KEY, myGames, refreshMyGames } from "./my-games.js";

/** A server that is slower to list the player's games does not hold the page up. */
const PATIENCE_MS = 3000;
/** No word comes of a game that is open on another device, so the list is read this often. */
const CHECK_EVERY_MS = 20_000;
/** With no server to ask, a game that began this long ago is taken to be over. */
const LONGEST_CONTEST_MS = 86_400_000;

/** The room of the player's contest, if one is under way. */
export function contestRoom() {
  const [room, startMs] = (recall(CONTEST_KEY) ?? "").split(" ");
  const isCurrent = myGames.value || Date.now() - Number(startMs) < LONGEST_CONTEST_MS;
  return (isCurrent && room) || null;
}

/**
 * For a page that gives advice. It is mounted again whenever a contest begins or ends.
 * @param {AbortSignal} signal The visit's.
 * @returns What to show in its place during a contest; otherwise null.
 */
export async function closedNotice(signal) {
  await gamesKnown();
  if (signal.aborted) return null;
  const room = contestRoom();
  const check = () => contestRoom() !== room && showPage();
  myGames.watch(check, signal);
  onChangeInAnotherTab(CONTEST_KEY, check, signal);
  const timer = setInterval(() => document.hidden || refreshMyGames(), CHECK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  if (!room) return null;
  const back = h("a", { class: "button primary", href: `r/${room}` }, t("analysis.toGame"));
  return notice("h1", t("contest.closed"), t("contest.closedText"), back);
}

/** Waits for the list of the player's games, unless it cannot be had. */
async function gamesKnown() {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    myGames.watch((games) => games && resolve(null), waiting.signal);
    connectionStatus.watch((status) => status === "lost" && resolve(null), waiting.signal);
    setTimeout(resolve, PATIENCE_MS);
  });
  waiting.abort();
}
