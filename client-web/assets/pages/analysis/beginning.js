// What the page's address asks for.

/** @import { Position, State } from "protocol" */
/** @import { SavedStudy } from "./saved.js" */
/** @import { Tree } from "./tree.js" */
import { isRefusal, Refused } from "../../core/refusal.js";
import { position, writeRecord } from "../../engine/answers.js";
import { versusText } from "../../i18n/describe.js";
import { newStudyId, readStudy } from "./saved.js";
import { lineThrough, stepsOf, treeIn } from "./tree.js";

/**
 * @typedef {object} Beginning How a visit begins.
 * @property {string} id The study's.
 * @property {string} title
 * @property {Position} end After the last move of the line to show.
 * @property {number} ply How many of its moves to show.
 * @property {Tree} tree It may lack that line.
 * @property {SavedStudy | null} saved
 * @property {boolean} isDamaged Whether a stored study was asked for that cannot be read.
 */

/**
 * @param {URLSearchParams} query
 * @param {State | null} game The finished game that the address names.
 * @param {AbortSignal} signal
 * @returns {Promise<Beginning>}
 */
export async function beginningOf(query, game, signal) {
  const wantedId = query.get("study") ?? game?.room;
  const found = wantedId ? await legalStudy(wantedId) : null;
  const stored = found === "damaged" ? null : found;
  const variant = game?.variant ?? query.get("variant") ?? stored?.variant ?? "classic";
  const start = await position(variant, [], signal);
  const saved = stored?.variant === start.variant ? stored : null;
  const tree = saved?.tree ?? (await linkedTree(query.get("tree") ?? "", start));
  const moves = query.get("moves") ?? game?.moves ?? lineThrough(tree);
  const end = await position(variant, moves, signal);
  const ply = Number.parseInt(query.get("move") ?? "", 10);
  return {
    // What cannot be used is never written over.
    id: (saved && wantedId) || (!found && game?.room) || newStudyId(),
    title: game ? versusText(game.players) : (saved?.title ?? ""),
    end,
    ply: Number.isInteger(ply) ? ply : end.moves.length,
    tree,
    saved,
    isDamaged: found === "damaged",
  };
}

/** @param {string} id */
async function legalStudy(id) {
  const study = readStudy(id);
  if (!study || study === "damaged") return study;
  return (await isLegal(study.variant, study.tree)) ? study : "damaged";
}

/**
 * @param {string} text
 * @param {Position} start
 */
async function linkedTree(text, { variant, board }) {
  const tree = treeIn(text, board.length);
  if (tree && (await isLegal(variant, tree))) return tree;
  throw new Refused({ code: "bad_request" });
}

/**
 * Where the engine cannot run, each line is judged only when it is shown.
 * @param {string} variant
 * @param {Tree} tree
 */
async function isLegal(variant, tree) {
  try {
    if (tree.length > 0) await writeRecord({ variant, tree: stepsOf(tree) }, "sgf");
    return true;
  } catch (error) {
    return !isRefusal(error, "bad_request");
  }
}
