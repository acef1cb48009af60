// Buttons and form fields, the same on every page.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes & { kind?: "primary" | "danger" | "quiet", icon?: IconName }} [options]
 */
export function button(label, onclick, { kind, icon: name, ...attributes } = {}) {
  const classes = kind ? `button ${kind}` : "button";
  return h(
    "button",
    { type: "button", class: classes, onclick, ...attributes },
    name && icon(name),
    label,
  );
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes) {
  return h(
    "button",
    {
      type: "button",
      class: "icon-button",
      "aria-label": label,
      title: label,
      onclick,
      ...attributes,
    },
    icon(name),
  );
}

/**
 * A labelled drop-down list.
 * @template T
 * @param {string} label
 * @param {readonly T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} describe
 * @param {(value: T) => void} onChoose
 */
export function select(label, values, chosen, describe, onChoose) {
  const options = values.map((value) =>
    h("option", { selected: value === chosen }, describe(value)),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    onChoose(values[target.selectedIndex]);
  return h("label", { class: "field" }, h("span", {}, label), h("select", { onchange }, options));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onToggle
 */
export function checkbox(label, checked, onToggle) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    onToggle(target.checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * A form of one line of text, which shows why its entry was refused.
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.action The button's label.
 * @param {(text: string) => Promise<string | void> | string | void} options.onSubmit Gives what is wrong, if anything.
 * @param {Attributes} [options.attributes] The input's.
 */
export function textForm({ label, action, onSubmit, attributes }) {
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const showProblem = (/** @type {string} */ text) => {
    problem.textContent = text;
    input.setAttribute("aria-invalid", String(text !== ""));
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    showProblem((await onSubmit(input.value)) ?? "");
  };
  const element = h(
    "form",
    { class: "text-form", onsubmit },
    h("label", { class: "field" }, h("span", {}, label), input),
    h("button", { class: "button" }, action),
    problem,
  );
  return { element, input, showProblem };
}
