// What a room says is so, and every end has a way on.

import {
  alternate,
  button,
  cell,
  expect,
  expectAccessible,
  expectBoard,
  link,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { DRAWN, X_WINS } from "./support/games.js";
import { playOut, quickMatch } from "./support/peer.js";

test("clocks show that they are paused while the server is down, and go on afterwards", async ({
  friendGame,
  server,
}) => {
  const before = (page) => page.clock.install();
  const game = await friendGame({ clock: { initial_ms: 600_000 } }, { before });
  const { page } = game;
  const clock = page.locator(".player.x .clock");
  await alternate(game, [4, 0]);
  await expect(clock).toHaveAttribute("data-running");

  await server.kill();
  await expect(clock.getByRole("img", { name: "Paused" })).toBeVisible();
  await expect(status(page)).toContainText("The clocks are paused");
  await expect(button(page, "Resign")).toBeDisabled();
  const shown = await clock.textContent();
  await page.clock.fastForward(700_000);
  await expectAccessible(page);
  await expect(clock).toHaveText(shown);

  await server.start();
  await expect(clock).toHaveAttribute("data-running");
  await expect(clock).toHaveText(/^9:/);
  await expect(button(page, "Resign")).toBeEnabled();
});

test("a takeback that is granted or passed over is said in words", async ({ friendGame }) => {
  const { page, friend, room } = await friendGame();
  await play(page, 4);
  await button(page, "Take back").click();
  await friend.state(room, ({ offer }) => offer);
  await friend.move(room, 1, 0);
  await expect(toast(page)).toHaveText("A move was played, so your offer has lapsed.");
  await button(page, "Take back").click();
  await friend.state(room, ({ offer, moves }) => offer && moves.length === 2);
  await friend.send({ type: "accept", room, what: "takeback" });
  await expect(toast(page)).toHaveText("A move was taken back");
});

test("two people on one device keep their scores, are told to swap, and know who resigns", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const first = await player.create({ opponent: "self" });
  await playOut({ room: first, x: player, o: player }, X_WINS);
  const page = await visitor(`r/${first}`, { as: player });
  await expect(page.locator(".player.x")).toHaveText("Player 1");
  await button(page, "Rematch").click();
  await expect(status(page)).toContainText("Swap sides: Player 2 is X now, and starts.");
  await expect(page.locator(".player.o strong")).toHaveText("Player 1");
  await expect(page.locator(".player.o .score")).toHaveText("1");

  const { rematch } = await player.state(first, (state) => state.rematch);
  await playOut({ room: rematch, x: player, o: player }, DRAWN);
  await expect(page.locator(".draws")).toHaveText("1 draw");
  await expect(page.locator(".player.o strong")).toHaveText("Player 1");
  await button(page, "Rematch").click();
  await expect(status(page)).toContainText("Player 1 is X now");
  await play(page, 4);
  await button(page, "Resign").click();
  await expect(page.getByRole("dialog")).toContainText("Does O resign?X wins.");
  await button(page.getByRole("dialog"), "Resign").click();
  await expect(status(page)).toHaveText("X winsO resigned.");
});

test("a guest who chose to watch can still sit, and a spectators' link offers no seat", async ({
  peer,
  visitor,
}) => {
  const room = await (await peer()).create({ side: "o" });
  const page = await visitor(`r/${room}?watch`);
  await expect(link(page, "New game")).toBeVisible();
  await expect(button(page, /Play|free seat/)).toHaveCount(0);

  await page.goto(`r/${room}`);
  await button(page, "Watch").click();
  await page.reload();
  await button(page, "Take the free seat").click();
  await expect(status(page)).toContainText("Your turn");
});

test("a cancelled invitation and a watched game both lead on", async ({ peer, visitor }) => {
  const host = await peer();
  const cancelled = await host.create();
  await host.send({ type: "cancel", room: cancelled });
  const page = await visitor(`r/${cancelled}`);
  await link(page, "New game").click();
  await expect(button(page, /Play the bot/)).toBeVisible();

  const watched = await quickMatch(await peer(), await peer());
  await playOut(await quickMatch(await peer(), await peer()), [4, 0]);
  await page.goto(`r/${watched.room}`);
  await playOut(watched, X_WINS);
  await link(page, "Watch another").click();
  await expectBoard(page, "o...x....");
});

test("the watch page's button goes through the live games", async ({ peer, visitor }) => {
  await playOut(await quickMatch(await peer(), await peer()), [4, 0]);
  const page = await visitor("watch");
  await expectBoard(page, "o...x....");
  await button(page, "Watch another").click();
  await expectBoard(page, "o...x....");
  await playOut(await quickMatch(await peer(), await peer()), [8, 1]);
  await expect(async () => {
    await button(page, "Watch another").click();
    await expect(cell(page, 8)).toHaveAttribute("data-mark", "x", { timeout: 1000 });
  }).toPass();
  await button(page, "Watch another").click();
  await expectBoard(page, "o...x....");
});

test("analysis opens at the move on show, and every board names its rows and columns", async ({
  peer,
  visitor,
}) => {
  const game = await quickMatch(await peer(), await peer());
  await playOut(game, X_WINS);
  const page = await visitor(`r/${game.room}?move=2`);
  await link(page, "Analyse").click();
  await expect(page).toHaveTitle(/^Analysis/);
  await expectBoard(page, "x..o.....");

  const labels = page.locator(".board .coordinates text");
  await expect(labels).toHaveText([..."abc321"]);
  await page.goto("analysis?variant=ultimate");
  await expect(labels).toHaveText([..."abcdefghi987654321"]);
});

test("the watch page leaves a game whose players have both left", async ({ peer, visitor }) => {
  const game = await quickMatch(await peer(), await peer());
  await playOut(game, [4, 0]);
  const page = await visitor("watch");
  await expect(page.locator(".terms .badge")).toHaveText("Live");
  game.x.close();
  game.o.close();
  await expect(page.getByText("Nothing to watch yet")).toBeVisible();
});

test("a quick match counts down to its first move", async ({ peer, visitor }) => {
  const player = await peer();
  const { room } = await quickMatch(player, await peer());
  const page = await visitor(`r/${room}`, { as: player });
  await expect(status(page)).toContainText(/\d+ s for the first move/);
});

test("a member of a group who seeks again is taken back to their game", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const game = await quickMatch(player, await peer(), { group: "club" });
  await playOut(game, [4, 0]);
  const page = await visitor("g/club", { as: player });
  await button(page, "Find an opponent").click();
  await expect(page).toHaveURL(new RegExp(game.room));
  await expectBoard(page, "o...x....");
});
