// A tap must mean what the person saw. What has just appeared or moved ignores taps for a moment,
// and so does a button that has just been pressed.

/** Longer than a reaction, and than the gap in a double tap. */
const MOMENT_MS = 500;
/** The stylesheet lets no pointer reach an element with this attribute. */
export const UNREADY = "data-unready";
const CONTROLS = "button:not(.cell), a[href], label, .board";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** @type {WeakSet<Element>} */
const working = new WeakSet();

/** @param {Element} element */
export function ignoreTapsBriefly(element) {
  element.setAttribute(UNREADY, "");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.removeAttribute(UNREADY), MOMENT_MS),
  );
}

/**
 * For changes that the person did not ask for. It guards each control in `container` that
 * `redraw` adds, moves or gives another meaning.
 * @param {Element} container
 * @param {() => void} redraw
 */
export function steadily(container, redraw) {
  const before = survey(container);
  redraw();
  for (const [control, { meaning, box }] of survey(container)) {
    const old = before.get(control);
    const stayed =
      old?.meaning === meaning &&
      Math.abs(old.box.x - box.x) <= box.width / 3 &&
      Math.abs(old.box.y - box.y) <=
        Math.min(box.height / 3, control.matches(".board") ? 8 : Infinity);
    if (!stayed) ignoreTapsBriefly(control);
  }
}

/**
 * Runs a click's handler. If that returns a promise, as a request does, the control takes no
 * other click, by any device, until it has settled and a moment has passed.
 * @param {Element} control
 * @param {() => unknown} handler
 */
export async function pressOnce(control, handler) {
  if (working.has(control)) return;
  const work = handler();
  if (!(work instanceof Promise)) return;
  working.add(control);
  const moment = new Promise((resolve) => setTimeout(resolve, MOMENT_MS));
  ignoreTapsBriefly(control);
  try {
    await Promise.all([work, moment]);
  } finally {
    working.delete(control);
  }
}

/** @param {Element} container */
function survey(container) {
  return new Map(
    [...container.querySelectorAll(CONTROLS)].map((control) => {
      const meaning = control.matches("button")
        ? control.textContent
        : control.getAttribute("href");
      return [control, { meaning, box: control.getBoundingClientRect() }];
    }),
  );
}
