// Opening a game: typed, pasted, chosen or dropped. It becomes a new study, so the old one is kept.

import { readRecord } from "../../engine/answers.js";
import { t } from "../../i18n/i18n.js";
import { navigate } from "../../router/router.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/feedback.js";
import { isOfAnotherBoard, refusalText } from "./record-refusals.js";
import { newStudyId, writeStudy } from "./saved.js";
import { savedList } from "./saved-list.js";
import { treeOf } from "./tree.js";

/** A refused text is put in the box to be mended, unless it is so long as to stall the page. */
const LONGEST_SHOWN = 20_000;

export class RecordOpener {
  #variant;
  #signal;
  #box = h("textarea", {
    "aria-describedby": "record-problem",
    rows: 3,
    autocapitalize: "off",
    spellcheck: "false",
    autofocus: true,
  });
  #problem = h("p", { id: "record-problem", class: "problem", role: "alert" });
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #latestTry = 0;

  /**
   * From now on, whatever is pasted or dropped on the page is opened.
   * @param {string} variant That of the board on show, for a record that names none.
   * @param {AbortSignal} signal
   */
  constructor(variant, signal) {
    this.#variant = variant;
    this.#signal = signal;
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#open(this.#box.value);
    };
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData), { signal });
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer), { signal });
    // Otherwise the browser leaves the page for the file.
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    // The page's own links and text are not records.
    addEventListener("dragstart", (event) => event.preventDefault(), { signal });
  }

  showDialog() {
    if (this.#dialog?.open) return;
    this.#showProblem("");
    const chooser = h("input", { type: "file", hidden: true });
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) this.#open(file);
      // The same file may be chosen again, once it has been mended.
      chooser.value = "";
    };
    this.#dialog = openDialog(
      t("record.title"),
      h("label", { class: "field" }, h("span", {}, t("record.label")), this.#box),
      this.#problem,
      h(
        "div",
        { class: "row" },
        button(t("record.show"), () => this.#open(this.#box.value), { kind: "primary" }),
        button(t("record.choose"), () => chooser.click(), { icon: "folder" }),
        chooser,
      ),
      h("p", { class: "legend muted" }, t("record.formats")),
      savedList(),
    );
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #receive(event, data) {
    const [file] = data?.files ?? [];
    const text = data?.getData("text/plain").trim();
    const isForField = event.target instanceof Element && event.target.matches("input, textarea");
    // A word processor copies a picture of the text along with it.
    const record = text && (!file || file.type.startsWith("image/")) ? text : file;
    if (!record || (isForField && record === text)) return;
    event.preventDefault();
    this.#open(record);
  }

  /** @param {File | string} record */
  async #open(record) {
    const thisTry = ++this.#latestTry;
    const isWanted = () => thisTry === this.#latestTry && !this.#signal.aborted;
    this.#showProblem("");
    try {
      const { variant, tree, isMainLineOnly } = await this.#read(record);
      if (!isWanted()) return;
      const [id, title] = [newStudyId(), typeof record === "string" ? "" : record.name];
      writeStudy(id, { variant, title, tree: treeOf(tree), before: null });
      await navigate(`analysis?variant=${variant}&study=${id}`);
      if (isMainLineOnly) toast(t("record.mainLineOnly"));
    } catch (error) {
      if (!isWanted()) return;
      if (typeof record === "string" && record.length < LONGEST_SHOWN) this.#box.value = record;
      this.showDialog();
      this.#showProblem(refusalText(error));
    }
  }

  /** @param {File | string} record */
  #read(record) {
    return readRecord(record, this.#variant).catch((error) => {
      if (isOfAnotherBoard(error)) return readRecord(record);
      throw error;
    });
  }

  /** @param {string} text */
  #showProblem(text) {
    this.#problem.textContent = text;
  }
}
