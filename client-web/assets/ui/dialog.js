/** @import { Child } from "./dom.js" */
import { t } from "../i18n/i18n.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { ignoreTapsBriefly, UNREADY } from "./steady.js";

/**
 * Opens a modal dialog, which its button, Escape or a click outside closes.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", t("dialog.close"), () => dialog.close());
  const body = h(
    "div",
    { class: "stack" },
    h("div", { class: "dialog-title" }, h("h2", {}, title), close),
    ...content,
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose() {
        dialog.remove();
        ignoreTapsBriefly(document.querySelector("main") ?? document.body);
      },
      // The second half of a double tap must not undo the first.
      onclick: (/** @type {MouseEvent} */ event) =>
        event.target === dialog && !body.hasAttribute(UNREADY) && dialog.close(),
    },
    body,
  );
  ignoreTapsBriefly(body);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something weighty.
 * @param {{ title: string, text: string, action: string, fields?: Child }} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, action, fields }) {
  const no = button(t("dialog.cancel"), () => dialog.close(), { autofocus: true });
  const yes = button(action, () => dialog.close("yes"), { kind: "danger" });
  const dialog = openDialog(
    title,
    h("p", { class: "muted" }, text),
    fields,
    h("div", { class: "row" }, no, yes),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
