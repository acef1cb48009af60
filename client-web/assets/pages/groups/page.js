// `groups`: the way in to a class's or club's own lobby.

import { groupCodeIn } from "../../core/user-input.js";
import { t } from "../../i18n/i18n.js";
import { navigate } from "../../router/router.js";
import { textForm } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { setTab } from "../../ui/tab.js";

/** @param {HTMLElement} main */
export function mount(main) {
  const form = textForm({
    label: t("groups.code"),
    action: t("groups.open"),
    attributes: { placeholder: t("groups.example"), autocapitalize: "none" },
    onSubmit(typed) {
      const code = groupCodeIn(typed);
      if (!code) return t("groups.badCode");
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
