// A study's tree, the line through it that is on show, and the changes that can be undone.

/** @import { Beginning } from "./beginning.js" */
/** @import { Path, Tree } from "./tree.js" */
import { Replay } from "../../parts/replay.js";
import { newStudyId, onStudiedInAnotherTab, readStudy, storedText, writeStudy } from "./saved.js";
import { lineThrough, promoted, sharedMoves, withoutMove, withPath } from "./tree.js";

/** @typedef {{ tree: Tree, line: Path, ply: number }} Moment */

export class Variations {
  /** Its key in the storage. */
  id;
  /** A study is stored from its first change on. */
  isSaved;
  /** @type {Tree} */
  tree = [];
  /** From the empty board to a move that has none after it. @type {number[]} */
  line = [];
  /** Where on the line the board stands. Its cursor is set after every change to anything here. */
  replay;
  #heading;
  /** The study as this tab last read or stored it. */
  #storedText;
  /** @type {Moment[]} */
  #past = [];
  /** @type {Moment[]} */
  #future = [];

  /**
   * @param {Beginning} beginning
   * @param {AbortSignal} signal
   */
  constructor({ id, title, end, tree, saved, ply }, signal) {
    const line = end.moves;
    this.id = id;
    this.isSaved = Boolean(saved);
    this.#heading = { variant: end.variant, title };
    this.#storedText = saved && storedText(id);
    this.replay = new Replay(0, signal);
    if (saved?.before) this.#past.push({ tree: saved.before, line, ply });
    this.#goTo({ tree: withPath(tree, line), line, ply });
    onStudiedInAnotherTab(id, () => this.#catchUp(), signal);
    // A page that Back restores has heard nothing while it was away.
    addEventListener("pageshow", () => this.#catchUp(), { signal });
  }

  get ply() {
    return this.replay.cursor.value.ply;
  }

  /** The moves on the board. */
  get path() {
    return this.line.slice(0, this.ply);
  }

  get isOnMainLine() {
    return sharedMoves(this.line, lineThrough(this.tree)) === this.line.length;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Shows the position after these moves, and adds those that the tree lacks.
   * @param {Path} path They must be legal.
   * @param {number} [ply] To show fewer of them.
   */
  enter(path, ply = path.length) {
    this.#catchUp();
    const line = sharedMoves(path, this.line) === path.length ? this.line : path;
    this.#change({ tree: withPath(this.tree, path), line, ply });
  }

  /** Makes the line on show the main one. */
  promote() {
    this.#catchUp();
    this.#change({ ...this.#now, tree: promoted(this.tree, this.line) });
  }

  /** Deletes the last move on the board, and all that follows it. */
  deleteMove() {
    this.#catchUp();
    this.#change({ ...this.#now, tree: withoutMove(this.tree, this.path) });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @returns {Moment} */
  get #now() {
    return { tree: this.tree, line: this.line, ply: this.ply };
  }

  /** @param {Moment} moment */
  #change(moment) {
    if (moment.tree !== this.tree) {
      this.#past.push(this.#now);
      this.#future.length = 0;
      this.#store(moment.tree);
    }
    this.#goTo(moment);
  }

  /**
   * @param {Moment[]} from
   * @param {Moment[]} to
   */
  #travel(from, to) {
    this.#catchUp();
    const moment = from.pop();
    if (!moment) return;
    to.push(this.#now);
    this.#store(moment.tree);
    this.#goTo(moment);
  }

  /** @param {Moment} moment Its line is followed as far as its tree has it. */
  #goTo({ tree, line, ply }) {
    this.tree = tree;
    this.line = lineThrough(tree, line);
    this.replay.length = this.line.length;
    this.replay.goTo(Math.min(ply, sharedMoves(line, this.line)));
  }

  /** @param {Tree} tree */
  #store(tree) {
    writeStudy(this.id, { ...this.#heading, tree, before: this.#past.at(-1)?.tree ?? null });
    this.#storedText = storedText(this.id);
    this.isSaved = true;
  }

  /** Takes up what another tab has stored, so that neither writes over the other's moves. */
  #catchUp() {
    const text = storedText(this.id);
    const saved = text !== this.#storedText && readStudy(this.id);
    if (saved === "damaged") this.id = newStudyId();
    if (!saved || saved === "damaged") return;
    this.#storedText = text;
    this.isSaved = true;
    this.#past.push(this.#now);
    this.#future.length = 0;
    this.#goTo({ ...this.#now, tree: saved.tree });
  }
}
