// Clocks, offers, claims and reactions.

import {
  alternate,
  button,
  expect,
  expectBoard,
  play,
  resign,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

const prompt = (page) => page.locator(".prompt");

test("clocks count down whatever the device's date does, and the server calls time", async ({
  friendGame,
}) => {
  const game = await friendGame({ clock: { initial_ms: 600_000, increment_ms: 0 } });
  const { page } = game;
  const clock = page.locator(".player.x .clock");
  await expect(status(page), "friends may take a day to start").not.toContainText("first move");
  await expect(clock).toHaveText("10:00");
  await alternate(game, [4, 0]);
  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 86_400_000;
  });
  await expect(clock).toHaveText(/^9:[0-5][0-8]$/);
  await expect(page.locator(".player.o .clock")).toHaveText("10:00");

  const short = await friendGame({ clock: { initial_ms: 1000, increment_ms: 0 } });
  await alternate(short, [4, 0]);
  await expect(status(short.page)).toHaveText("Bo winsAda ran out of time.");
  await expect(short.page.locator(".player.x .clock")).toHaveText("0:00.0");
  await expect(short.page.getByRole("log")).toContainText("Your time is running out");
});

test("takebacks and draws are offered, declined and accepted", async ({ friendGame }) => {
  const game = await friendGame();
  const { page, friend, room } = game;
  await alternate(game, [4, 0]);
  await expect(button(page, "Hint"), "no hints between people").toHaveCount(0);

  await friend.send({ type: "offer", room, what: "takeback" });
  await expect(prompt(page)).toContainText("Bo asks to take back a move");
  await button(page, "Accept").click();
  await expectBoard(page, "....x....");

  await button(page, "Draw").click();
  await expect(prompt(page)).toHaveText("You offered a draw.Withdraw");
  await friend.send({ type: "decline", room, what: "draw" });
  await expect(toast(page)).toHaveText("Your offer was declined.");
  await expect(button(page, "Draw")).toBeDisabled();

  await friend.send({ type: "move", room, ply: 1, cell: 8 });
  await friend.send({ type: "offer", room, what: "draw" });
  await button(page, "Decline").click();
  await expect(prompt(page)).toHaveCount(0);
  await play(page, 0);
  await button(page, "Draw").click();
  await friend.state(room, ({ offer, moves }) => offer && moves.length === 3);
  await friend.send({ type: "accept", room, what: "draw" });
  await expect(status(page)).toHaveText("DrawBoth players agreed.");
});

test("resigning asks first", async ({ friendGame }) => {
  const { page } = await friendGame();
  await play(page, 4);
  await button(page, "Resign").click();
  await button(page, "Cancel").click();
  await expect(status(page)).toContainText("Bo to move");
  await resign(page);
  await expect(status(page)).toHaveText("Bo winsAda resigned.");
});

test("an absent opponent's countdown ends in a claim", async ({ friendGame }) => {
  const before = async (page) => {
    await page.clock.install();
    return tapWire(page);
  };
  const game = await friendGame({ clock: { initial_ms: 600_000 } }, { before });
  const { page, friend, prepared: wire } = game;
  await alternate(game, [4, 0, 8]);
  friend.close();
  await expect(prompt(page)).toHaveText(/you can claim the win in [1-4]\d s/);

  // Only the page's time jumps, so the server is right to call this claim early.
  await page.clock.fastForward(45_000);
  await button(page, "Claim the win").click();
  await expect(toast(page)).toHaveText("That isn’t possible just now.");
  expect(wire.sent).toContainEqual(expect.objectContaining({ type: "claim", room: game.room }));
});

test("reactions go both ways, and can be muted", async ({ friendGame }) => {
  const game = await friendGame();
  const { page, friend, room } = game;
  await friend.send({ type: "react", room, emote: "good_luck" });
  await expect(page.locator(".player.o .bubble")).toHaveText("Good luck!");

  await button(page, "React").click();
  await page.getByLabel("Show reactions").uncheck();
  await button(page, "Thanks!").click();
  await friend.until(({ emote, by }) => emote === "thanks" && by === "x");
  await friend.send({ type: "react", room, emote: "oops" });
  await alternate(game, [4, 0]);
  await expect(page.getByRole("log")).toContainText("O played a3");
  await expect(page.locator("body")).not.toContainText("Oops!", { timeout: 1 });
});
