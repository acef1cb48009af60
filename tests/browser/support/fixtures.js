import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Peer } from "./peer.js";
import { Server } from "./server.js";

export { expect };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const test = base.extend({
  /** More flags for the server, by `test.use({ flags: "…" })`. */
  flags: ["", { option: true }],

  server: async ({ flags }, use) => {
    const server = await new Server(flags.split(" ").filter(Boolean)).start();
    await use(server);
    await server.remove();
  },

  /** `peer(hello)` connects a player with no browser. */
  peer: async ({ server }, use) => {
    const peers = [];
    await use(async (hello) => {
      const peer = await Peer.connect(server, hello);
      peers.push(peer);
      return peer;
    });
    for (const peer of peers) peer.close();
  },

  /**
   * `visitor(path, options)` opens a page in a browser of its own; a null path loads nothing yet.
   * `as` is a peer whose identity it has, and the other options are Playwright's for a context.
   * A script error, a breach of the Content-Security-Policy or a foreign request fails the test.
   */
  visitor: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (path = "", { as, ...options } = {}) => {
      const baseURL = options.baseURL ?? server.url;
      const { origin, pathname } = new URL(baseURL);
      const localStorage = as ? [{ name: `noughts:${pathname}token`, value: as.token }] : [];
      const storageState = { cookies: [], origins: [{ origin, localStorage }] };
      const context = await browser.newContext({
        baseURL,
        ...(as && { storageState }),
        ...options,
      });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => {
        const network = /Failed to load resource|WebSocket connection to/.test(message.text());
        if (message.type() === "error" && !network) faults.push(message.text());
      });
      context.on(
        "request",
        (request) => request.url().startsWith(baseURL) || faults.push(request.url()),
      );
      const page = await context.newPage();
      if (path !== null) await page.goto(path || "./");
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  /** `friendGame(create, options)` seats a page as X and a peer as O. */
  friendGame: async ({ peer, visitor }, use) => {
    await use(async (create = {}, { before, ...options } = {}) => {
      const [host, friend] = [await peer({ name: "Ada" }), await peer({ name: "Bo" })];
      const room = await host.create(create);
      await host.send({ type: "leave", room });
      const page = await visitor(null, { as: host, ...options });
      const prepared = await before?.(page);
      await page.goto(`r/${room}`);
      await friend.send({ type: "join", room });
      await expect(status(page)).toContainText("Your turn");
      return { page, friend, host, room, prepared };
    });
  },
});

export const cell = (page, index) => page.locator(`[data-cell="${index}"]`);
export const button = (page, name) =>
  page.getByRole("button", { name, exact: typeof name === "string" });
export const link = (page, name) => page.getByRole("link", { name });
export const status = (page) => page.locator(".status");
export const toast = (page) => page.locator(".toast");
export const myName = (page) => page.locator('.header a[href="me"]');
export const seekBar = (page) => page.getByRole("complementary", { name: "Finding an opponent…" });
export const reconnecting = (page) => page.getByText("Reconnecting…");
export const roomOf = (page) => /\/r\/(\w+)/.exec(page.url())[1];

/** By keyboard, which a control that has just appeared does not ignore. */
export const press = (within, name) => button(within, name).press("Enter");

export async function resign(page) {
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
}

/** The board as a state spells it, with `?` for a move that is not yet confirmed. */
export function boardOf(page) {
  return page.$$eval("[data-cell]", (cells) =>
    cells.map(({ dataset }) => ("pending" in dataset ? "?" : (dataset.mark ?? "."))).join(""),
  );
}

export const expectBoard = (page, board) => expect.poll(() => boardOf(page)).toBe(board);

/** Clicks a cell once it can be played, and waits for the server to confirm the move. */
export async function play(page, index) {
  await page.locator(`.room [data-cell="${index}"][data-playable]`).click();
  await expect(page.locator(`[data-cell="${index}"][data-mark]:not([data-pending])`)).toBeVisible();
}

/** Plays `moves` from `from` on, with the page as X and `friend` as O. */
export async function alternate({ page, friend, room }, moves, from = 0) {
  for (const [index, move] of moves.entries()) {
    if ((from + index) % 2) await friend.move(room, from + index, move);
    else await play(page, move);
  }
}

/** Waits until the service worker holds the whole client. */
export function keptForOffline(page) {
  return expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
}

/** As in Safari's Lockdown Mode. The server then answers for the engine. Call it before loading. */
export function withoutWebAssembly(page) {
  return page.addInitScript(() => delete window.WebAssembly);
}

/** Runs axe on the page as it stands, in both themes. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    // Only colours differ between the themes. The legacy mode saves opening a page for each run.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(found, `${page.url()}, ${colorScheme}`).toEqual([]);
  }
}
