// The studies on this device, to open or remove.

/** @import { SavedStudy } from "./saved.js" */
import { dateText, variantName } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { iconButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h, patch } from "../../ui/dom.js";
import { removeStudy, savedStudies } from "./saved.js";
import { lineThrough } from "./tree.js";

export function savedList() {
  const element = h("div", { class: "saved" });
  /** @param {string} id */
  async function remove(id) {
    const question = { title: t("saved.removeTitle"), text: t("saved.removeText") };
    if (await confirmed({ ...question, action: t("saved.remove") })) removeStudy(id);
    draw();
  }
  function draw() {
    const rows = savedStudies().map(({ id, study }) =>
      h(
        "li",
        { "data-key": id },
        study ? studyLink(id, study) : h("span", { class: "muted" }, t("saved.damaged")),
        iconButton("close", t("saved.remove"), () => remove(id)),
      ),
    );
    patch(element, rows.length > 0 && [h("h3", {}, t("saved.title")), h("ul", {}, rows)]);
  }
  draw();
  return element;
}

/**
 * @param {string} id
 * @param {SavedStudy} study
 */
function studyLink(id, { variant, title, tree, savedAtMs }) {
  const length = t("saved.length", { count: lineThrough(tree).length });
  return h(
    "a",
    { href: `analysis?study=${encodeURIComponent(id)}` },
    h("b", {}, [title, variantName(variant)].filter(Boolean).join(" · ")),
    h("span", { class: "muted" }, `${length} · ${dateText(savedAtMs)}`),
  );
}
