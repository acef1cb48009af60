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
