// Getting into a game, and playing it to the end.

import {
  button,
  cell,
  expect,
  expectBoard,
  link,
  play,
  resign,
  roomOf,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

test("two friends play by invitation while a third watches, and all go on to the rematch", async ({
  visitor,
}) => {
  const host = await visitor("", { permissions: ["clipboard-read", "clipboard-write"] });
  await host.getByText("More options").click();
  await host.getByLabel("Your side").selectOption("X, moving first");
  await button(host, /Invite a friend/).click();
  await expect(host.getByText("This link works only on this computer")).toBeVisible();
  await button(host, "Copy link").click();
  await expect(button(host, "Copied")).toBeVisible();
  const invitation = await host.evaluate(() => navigator.clipboard.readText());
  expect(invitation).toBe(host.url());

  const onlooker = await visitor(invitation);
  await button(onlooker, "Watch").click();
  await expect(host.getByText("1 watching")).toBeVisible();
  await expect(status(host)).toContainText("Waiting for an opponent");
  await onlooker.reload();
  await expect(status(onlooker)).toBeVisible();
  await expect(button(onlooker, "Play")).toHaveCount(0);

  const guest = await visitor(invitation);
  await button(guest, "Play").click();
  await expect(status(host)).toContainText("Your turn");
  await cell(guest, 8).click();
  await expect(toast(guest)).toHaveText("It’s not your turn.");
  await cell(onlooker, 8).click();
  for (const [ply, move] of [0, 3, 1, 4, 2].entries()) await play(ply % 2 ? guest : host, move);

  await expect(status(host)).toHaveText("You win!3 in a row.");
  for (const page of [host, guest, onlooker]) {
    await expectBoard(page, "xxxoo....");
    await expect(page.locator(".winning-line")).toHaveCount(1);
    await expect(cell(page, 2)).toHaveAccessibleName("c3, X, last move");
  }

  await button(guest, "Rematch").click();
  await expect(host.locator(".prompt")).toContainText("wants a rematch");
  await button(host, "Accept").click();
  await play(guest, 4);
  for (const page of [host, onlooker]) await expectBoard(page, "....x....");
  await expect(host.locator(".player.o .score")).toHaveText("1");

  await onlooker.goBack();
  await expectBoard(onlooker, "xxxoo....");
  await expect(link(onlooker, "Next game")).toHaveAttribute("href", `r/${roomOf(host)}`);
});

test("the bot is one click away, at medium, and a result suggests the next level", async ({
  visitor,
}) => {
  const page = await visitor(null);
  const wire = await tapWire(page);
  await page.goto("./");
  await button(page, /Play the bot/).dblclick();
  await expect(page.locator(".seat.far")).toContainText("Medium bot");
  const moveAndResign = async () => {
    await page.locator("[data-playable]").first().click();
    await resign(page);
  };
  await moveAndResign();
  await expect(button(page, /^Try /)).toHaveText("Try Easy");
  await button(page, "Try Easy").click();
  await expect(page.locator(".seat.far")).toContainText("Easy bot");

  // The page is told that the bot resigned.
  wire.down = (message) =>
    message.result
      ? { ...message, result: { ...message.result, winner: message.players.x.id ? "x" : "o" } }
      : message;
  await moveAndResign();
  await button(page, "Try Medium").click();
  await expect(page.locator(".seat.far")).toContainText("Medium bot");

  await link(page, "Noughts").click();
  await expect(button(page, /Play the bot/)).toContainText("Medium");
  await expect(page.locator(".game-card"), "the double click made one game").toHaveCount(1);
});

test("a move on the home page's board starts a game, with hints and takebacks", async ({
  visitor,
}) => {
  const page = await visitor();
  await cell(page, 4).click();
  await expect(page.locator('.room [data-mark="o"]')).toHaveCount(1);
  await expect(cell(page, 4)).toHaveAttribute("data-mark", "x");

  await button(page, "Hint").click();
  await expect(page.locator("[data-playable] .hint")).toBeVisible();
  await button(page, "Take back").click();
  await expectBoard(page, ".........");
  await expect(page.locator(".hint")).toHaveCount(0);
});

test("two people share one device", async ({ visitor }) => {
  const page = await visitor();
  await button(page, /Two players/).click();
  await play(page, 0);
  await expect(status(page)).toContainText("O to move");
  for (const move of [4, 1, 2, 8, 6]) await play(page, move);
  await expect(status(page)).toContainText("O wins");
  await button(page, "Rematch").click();
  await expectBoard(page, ".........");
});

test("before the first move a host can free the seat, or cancel", async ({ friendGame }) => {
  const { page, friend, room } = await friendGame();
  await button(page, "Free seat").click();
  await expect(page.getByLabel("Invitation link")).toHaveValue(page.url());
  await friend.state(room, (state) => state.status === "waiting");
  await button(page, "Cancel game").click();
  await expect(status(page)).toContainText("Game called off");
});

test("a guest who loses the race for the seat is told, and watches", async ({ peer, visitor }) => {
  const room = await (await peer()).create();
  const page = await visitor(null);
  const wire = await tapWire(page);
  await page.goto(`r/${room}`);
  wire.up = (request) => request.type !== "join" && request;
  await button(page, "Play").click();
  await expect.poll(() => wire.sent.some(({ type }) => type === "join")).toBe(true);
  await (await peer()).send({ type: "join", room });
  wire.latest.toServer(wire.sent.find(({ type }) => type === "join"));
  await expect(toast(page)).toContainText("Someone took the seat first");
  await expect(page.locator("[data-playable]")).toHaveCount(0);
});

test("an unseated guest does not sit down again by reconnecting", async ({ peer, visitor }) => {
  const host = await peer();
  const room = await host.create({ side: "o" });
  const page = await visitor(`r/${room}`);
  await button(page, "Play").click();
  await expect(status(page)).toContainText("Your turn");
  await host.send({ type: "unseat", room });
  await expect(toast(page)).toContainText("freed your seat");
  await page.reload();
  await expect(button(page, "Play")).toBeVisible();
});

test("a link to no room, however it is spelled, says so", async ({ visitor }) => {
  const page = await visitor(null);
  for (const id of ["nothing", "%3Cb%3E%E2%80%AE", "z".repeat(5000)]) {
    await page.goto(`r/${id}`);
    await expect(page.getByRole("heading", { name: "No such game" })).toBeVisible();
  }
  await link(page, "Start a game").click();
  await expect(button(page, /Play the bot/)).toBeVisible();
});
