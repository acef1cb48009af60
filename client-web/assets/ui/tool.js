/** @import { Attributes } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A small button with its label under its picture, for a row of `.tools`.
 * @param {IconName} picture
 * @param {string} label
 * @param {(() => unknown) | false} onclick False dims the button, which keeps its place and focus.
 * @param {Attributes} [attributes]
 */
export function tool(picture, label, onclick, attributes) {
  return h(
    "button",
    {
      type: "button",
      class: "tool",
      "data-key": picture,
      "aria-disabled": !onclick && "true",
      onclick,
      ...attributes,
    },
    icon(picture),
    label,
  );
}
