/** @import { Attributes } from "./dom.js" */
import { h } from "./dom.js";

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
