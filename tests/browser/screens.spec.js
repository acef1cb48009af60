// Small phones and projectors: nothing that matters is cut off.

import { button, expect, PHONE, play, status, test } from "./support/fixtures.js";
import { X_WINS } from "./support/games.js";
import { playOut, quickMatch } from "./support/peer.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 568, height: 320 } };

async function expectAllInView(locator) {
  await expect(locator.first()).toBeVisible();
  for (const each of await locator.all()) await expect(each).toBeInViewport({ ratio: 0.97 });
}

const cutOff = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
  );

test("a phone held sideways shows names, tools, Copy and the whole menu, in Chinese", async ({
  peer,
  visitor,
}) => {
  const player = await peer({ name: "Brave Panda" });
  const options = { variant: "gomoku", clock: { initial_ms: 600_000 } };
  const { room } = await quickMatch(player, await peer({ name: "Curious Penguin" }), options);
  const page = await visitor(`r/${room}`, { ...SIDEWAYS, as: player, locale: "zh-CN" });
  await expectAllInView(page.locator(".tool, .clock, .player .name"));
  expect(await cutOff(page, ".player .clipped, .tool")).toEqual([]);

  await page.goto(`r/${await player.create(options)}`);
  await expectAllInView(button(page, "复制链接"));
  await button(page, "菜单").tap();
  await expectAllInView(page.locator(".header nav a"));
});

test("an offer from the longest name keeps its buttons on the smallest screens", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const page = await visitor(null, { ...PHONE, as: player });
  for (const name of ["W".repeat(32), "名".repeat(32)]) {
    const friend = await peer({ name });
    const room = await player.create({ variant: "gomoku", clock: { initial_ms: 600_000 } });
    await friend.send({ type: "join", room });
    await playOut({ room, x: player, o: friend }, [112, 113]);
    await page.goto(`r/${room}`);
    await expect(status(page)).toContainText("Your turn");
    for (const what of ["takeback", "rematch"]) {
      if (what === "rematch") await friend.send({ type: "resign", room });
      await friend.send({ type: "offer", room, what });
      await expect(page.locator(".prompt")).toContainText(
        what === "rematch" ? "rematch" : "take back",
      );
      for (const [width, height] of [
        [360, 560],
        [320, 568],
        [568, 320],
      ]) {
        await page.setViewportSize({ width, height });
        await expectAllInView(page.locator(".prompt button"));
      }
    }
  }
});

test("a projector shows the whole address, every name and every board, down to 800 by 600", async ({
  peer,
  visitor,
}) => {
  const group = "year-seven-mathematics-club";
  const names = ["Maximiliana Wolfeschlegelsteinha", "Bartholomew Featherstonehaugh"];
  for (const moves of [X_WINS, [4, 0], [4, 0], [4, 0]])
    await playOut(
      await quickMatch(await peer({ name: names[0] }), await peer({ name: names[1] }), { group }),
      moves,
    );
  const page = await visitor(`g/${group}?screen`);
  await expect(page.locator(".game-card")).toHaveCount(3);
  await expect(page.locator(".address")).toContainText(`/g/${group}`);
  for (const [width, height] of [
    [1920, 1080],
    [1024, 768],
    [800, 600],
  ]) {
    await page.setViewportSize({ width, height });
    await expectAllInView(page.locator(".game-card, .address, .qr, tr"));
    expect(await cutOff(page, ".address, th, .game-card .clipped")).toEqual([]);
  }
});

test("a phone's first screen has a board to play on, and the game fills the screen", async ({
  visitor,
}) => {
  const page = await visitor("", PHONE);
  await expectAllInView(page.locator(".opening .board, .variant, .way"));
  await page.locator('[data-cell="4"]').tap();
  await expect(page.locator('.room [data-mark="o"]')).toHaveCount(1);
  for (const [width, height] of [
    [360, 640],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await expectAllInView(page.locator(".tool"));
    const [board, panel] = await Promise.all(
      [".board", ".panel"].map((part) => page.locator(part).boundingBox()),
    );
    expect(board.width).toBeGreaterThan(0.95 * width);
    expect(panel.y + panel.height).toBeGreaterThan(0.98 * height);
  }
});

test("a result is shown large once, and moves vibrate unless muted or motion is reduced", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const room = await player.create({ opponent: "self" });
  const page = await visitor(null, { as: player });
  await page.clock.install();
  await page.addInitScript(() => {
    window.buzzes = 0;
    navigator.vibrate = () => ++window.buzzes > 0;
  });
  await page.goto(`r/${room}`);
  const buzzes = () => page.evaluate(() => window.buzzes);
  await play(page, 0);
  await play(page, 3);
  expect(await buzzes()).toBe(2);
  await button(page, "Sound").click();
  await play(page, 1);
  await button(page, "Sound").click();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await play(page, 4);
  expect(await buzzes()).toBe(2);

  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1500);
  await play(page, 2);
  const card = page.locator(".result-card");
  await expect(card).toHaveAttribute("data-text", "X wins");
  await expect(card).toHaveCSS("animation-duration", "0s");
  await page.clock.resume();
  await expect(card).toHaveCount(0);
  await page.reload();
  await expect(status(page)).toContainText("X wins");
  expect(await card.count()).toBe(0);
});
