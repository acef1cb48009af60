// `groups`: the way in to a class's or club's own lobby.

import { t } from "../i18n/i18n.js";
import { navigate } from "../router.js";
import { textForm } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { setTab } from "../ui/tab.js";

const CODE = /^[\p{L}\p{N}\p{M}_-]{1,32}$/u;

/** @param {HTMLElement} main */
export function mount(main) {
  const form = textForm({
    label: t("groups.code"),
    action: t("groups.open"),
    attributes: { placeholder: t("groups.example"), autocapitalize: "none" },
    onSubmit(typed) {
      const code = tidy(typed);
      if (!CODE.test(code)) return t("groups.badCode");
      navigate(`g/${encodeURIComponent(code)}`);
    },
  });
  const steps = [t("groups.step1"), t("groups.step2"), t("groups.step3")].map((step) =>
    h("li", {}, step),
  );
  setTab(t("nav.groups"));
  main.append(
    h(
      "div",
      { class: "page narrow" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, t("groups.title")),
        h("p", { class: "muted" }, t("groups.text")),
      ),
      h("div", { class: "card" }, form.element),
      h("ol", { class: "steps" }, steps),
    ),
  );
}

/**
 * A code as it was meant: full-width letters, invisible characters and spaces creep in.
 * @param {string} typed
 */
function tidy(typed) {
  return typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/[\s\p{Pd}]+/gu, "-")
    .toLowerCase();
}
