import { expect } from "@playwright/test";

/** A person's use of one of the drivers' browsers. */
export class Tab {
  #driver;
  #base;

  constructor(driver, base) {
    this.#driver = driver;
    this.#base = base;
  }

  open(path) {
    return this.#driver.goto(this.#base + path);
  }

  /** Runs `code` in the page. It gives null while a page is loading. */
  async run(code, ...values) {
    const call = `(${code})(...${JSON.stringify(values)})`;
    const expression = `Promise.resolve(${call}).then((value) => JSON.stringify(value ?? null))`;
    return JSON.parse((await this.#driver.evaluate(expression).catch(() => null)) ?? null);
  }

  sees(text, options) {
    return expect.poll(() => this.run(() => document.body.textContent), options).toContain(text);
  }

  has(selector, options) {
    const count = () =>
      this.run((selector) => document.querySelectorAll(selector).length, selector);
    return expect.poll(count, { message: selector, ...options }).toBeGreaterThan(0);
  }

  /** Clicks with the mouse, once the element has come to rest with nothing over it. */
  async click(selector, text = "") {
    let at;
    await expect(async () => {
      const before = at;
      at = await this.run(middleOf, selector, text);
      expect(at, `${selector} ${text}`).not.toBeNull();
      expect(at).toEqual(before);
    }).toPass({ intervals: [500], timeout: 30_000 });
    const actions = [
      { type: "pointerMove", ...at },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#driver.act([{ type: "pointer", id: "mouse", actions }]);
  }

  async play(cell) {
    await this.click(`.room [data-cell="${cell}"][data-playable]`);
    await this.has(`[data-cell="${cell}"][data-mark]:not([data-pending])`);
  }
}

function middleOf(selector, text) {
  const all = [...document.querySelectorAll(selector)];
  const element = all.find((each) => each.textContent.includes(text));
  element?.scrollIntoView({ block: "nearest" });
  const box = element?.getBoundingClientRect();
  if (!box || box.width < 15) return null;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}
