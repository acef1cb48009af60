// Reloads, lost connections and a killed server cost a player nothing.

import {
  alternate,
  button,
  cell,
  expect,
  expectBoard,
  play,
  reconnecting,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

const moves = (wire) => wire.sent.filter(({ type }) => type === "move");

test("a reload and a second tab keep the seat, and only the last tab's closing is an absence", async ({
  friendGame,
  visitor,
}) => {
  const game = await friendGame();
  const { page, friend, room } = game;
  const onlooker = await visitor(`r/${room}`);
  await alternate(game, [4, 0]);
  await page.reload();
  await expectBoard(page, "o...x....");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await play(second, 8);
  await expectBoard(page, "o...x...x");
  await page.close();
  await friend.move(room, 3, 2);
  await play(second, 1);
  await expectBoard(onlooker, "oxo.x...x");
  await expect(onlooker.locator(".away")).toHaveCount(0);
  await second.close();
  await expect(onlooker.locator(".player.x .away")).toHaveText("Away");
});

test("an open page recovers from a killed server, and sends the one move made meanwhile", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await button(page, /Two players/).click();
  await play(page, 4);
  await server.kill();
  await expect(reconnecting(page)).toBeVisible();
  await cell(page, 0).click();
  await cell(page, 1).click();
  await expectBoard(page, "?...x....");
  await server.start();
  await expectBoard(page, "o...x....");
  await expect(reconnecting(page)).toHaveCount(0);
  await play(page, 8);
});

test("a tap shows its mark at once, and a refusal takes it back with the reason", async ({
  friendGame,
}) => {
  const { page, prepared: wire } = await friendGame({}, { before: tapWire });
  wire.up = (request) => request.type !== "move" && request;
  await cell(page, 4).click();
  await expect(cell(page, 4)).toHaveAttribute("data-mark", "x");
  await expect.poll(() => moves(wire)).toHaveLength(1);
  wire.latest.toServer({ ...moves(wire)[0], ply: 5 });
  await expect(toast(page)).toHaveText("The board changed before your move arrived.");
  await expectBoard(page, ".........");
});

test("a move whose answer was lost is played once", async ({ friendGame }) => {
  const { page, friend, room, prepared: wire } = await friendGame({}, { before: tapWire });
  wire.down = () => null;
  await cell(page, 4).click();
  await friend.move(room, 1, 0);
  wire.down = (message) => message;
  await wire.latest.close();
  await expectBoard(page, "o...x....");
  expect(moves(wire)).toHaveLength(1);
});

test("a socket that dies silently is replaced, on waking or by the watchdog", async ({
  friendGame,
}) => {
  const before = async (page) => {
    await page.clock.install();
    return tapWire(page);
  };
  const game = await friendGame({}, { before });
  const { page, friend, room, prepared: wire } = game;
  await play(page, 4);
  // From here the page's timers run only when told to, so each probe is seen apart from the heartbeat.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);

  const wakings = [
    () => document.dispatchEvent(new Event("visibilitychange")),
    () => dispatchEvent(new Event("online")),
    () => dispatchEvent(new Event("pageshow")),
  ];
  for (const wake of wakings) {
    const dead = wire.latest;
    dead.silent = true;
    await page.evaluate(wake);
    await page.clock.runFor(3500);
    await expect.poll(() => wire.latest).not.toBe(dead);
    await expect(reconnecting(page)).toHaveCount(0);
  }

  wire.latest.silent = true;
  await friend.move(room, 1, 0);
  await page.clock.runFor(19_000);
  await page.clock.resume();
  await expectBoard(page, "o...x....");
  await play(page, 8);
});

test("retries back off, with jitter", async ({ server, visitor }) => {
  const page = await visitor(null);
  await page.clock.install();
  await page.addInitScript(() => {
    window.attempts = [];
    window.fetch = async (url) => {
      if (url.pathname === "/healthz") attempts.push(performance.now());
      throw new TypeError("unplugged");
    };
  });
  await page.goto(server.url);
  await expect(reconnecting(page)).toBeVisible();
  await page.clock.runFor(60_000);
  const times = await page.evaluate(() => attempts);
  const lastPauses = times.slice(-8).map((time, index) => Math.round(time - times.at(index - 9)));
  expect(Math.min(...lastPauses)).toBeGreaterThanOrEqual(2500);
  expect(Math.max(...lastPauses)).toBeLessThan(6000);
  expect(new Set(lastPauses).size).toBeGreaterThan(4);
});

test("messages and words from a newer server do no harm", async ({ friendGame }) => {
  const { page, friend, room, prepared: wire } = await friendGame({}, { before: tapWire });
  wire.latest.toPage({ type: "confetti" });
  wire.latest.toPage({ type: "reaction", room, by: "o", emote: "dance" });
  wire.down = (message) =>
    message.result ? { ...message, result: { winner: "x", reason: "meteor" } } : message;
  await play(page, 4);
  await friend.send({ type: "resign", room });
  await expect(status(page)).toHaveText("You win!The game is over.");
});

test("blocked storage and damaged settings still leave a game", async ({ visitor }) => {
  const breakages = [
    () => Object.defineProperty(window, "localStorage", { get: () => undefined.denied }),
    () =>
      localStorage.setItem(
        "noughts:/settings",
        '{"variant":"mnk:0,0,0","level":"x","sound":7,"language":"constructor"}',
      ),
  ];
  for (const breakage of breakages) {
    const page = await visitor(null);
    await page.addInitScript(breakage);
    await page.goto("./");
    await cell(page, 4).click();
    await expect(page.locator(".seat.far")).toContainText("Medium bot");
  }
});
