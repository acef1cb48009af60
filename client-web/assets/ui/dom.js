// Building elements, and bringing the page in line with them. Strings only ever become text.

import { pressOnce, UNREADY } from "./steady.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** The handlers that {@link patch} carries over. */
const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onsubmit"]);

/**
 * An HTML element. Attributes and children that are `false` or nullish are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function is a handler, as in `onclick`.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * An SVG element, as {@link h}.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (typeof value === "function") Object.assign(element, { [name]: listener(value) });
    else if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Makes `parent` hold what `children` describe, keeping the nodes that it already has where it
 * can, and with them focus, scrolling and animations. A node is kept for a new one with the same
 * tag, first class and `data-key`.
 * @param {Element} parent
 * @param {...Child} children Build them anew for each call: one that matches a node already
 *   there is copied onto it, and is not inserted.
 */
export function patch(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  reconcile(parent, toNodes(children));
  // The focus stays in place, but on no other control: a second Enter was not meant for that.
  for (const holder of hadFocus ? [parent, parent.closest("main, dialog")] : []) {
    if (!(holder instanceof HTMLElement) || holder.contains(document.activeElement)) continue;
    if (!holder.hasAttribute("tabindex")) holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  }
}

/**
 * The handler's result is not passed on, since `false` would cancel the event.
 * @param {(event: Event) => unknown} handler
 */
function listener(handler) {
  return (/** @type {Event} */ event) => {
    if (event.type !== "click" || !event.isTrusted) handler(event);
    else pressOnce(/** @type {Element} */ (event.currentTarget), () => handler(event));
  };
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...toNodes(children));
  return element;
}

/** @param {Child[]} children */
function toNodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 */
function reconcile(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted.map((node) => {
    const index = spare.findIndex((old) => matchKey(old) === matchKey(node));
    return index < 0 ? node : update(spare.splice(index, 1)[0], node);
  });
  for (const old of spare) old.remove();
  for (const [index, node] of nodes.entries()) {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  }
}

/** @param {Node} node */
function matchKey(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/**
 * @param {Node} old
 * @param {Node} pattern
 */
function update(old, pattern) {
  if (old instanceof Element && pattern instanceof Element) {
    for (const name of new Set([...old.getAttributeNames(), ...pattern.getAttributeNames()])) {
      if (name !== UNREADY) setAttributes(old, { [name]: pattern.getAttribute(name) });
    }
    if (old instanceof HTMLElement && pattern instanceof HTMLElement) {
      for (const handler of HANDLERS) Object.assign(old, { [handler]: pattern[handler] });
    }
    reconcile(old, [...pattern.childNodes]);
    followAttributes(old);
  } else if (old.nodeValue !== pattern.nodeValue) {
    old.nodeValue = pattern.nodeValue;
  }
  return old;
}

/**
 * Once a person changes a control, the browser ignores its `checked` and `selected` attributes.
 * This applies them again.
 * @param {Element} element
 */
function followAttributes(element) {
  if (element instanceof HTMLInputElement) element.checked = element.defaultChecked;
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.options].findIndex((option) => option.defaultSelected);
    if (chosen !== element.selectedIndex) element.selectedIndex = chosen;
  }
}
