// A tap means what the person saw. The page's time is stopped, so "a moment" lasts until told.

import {
  alternate,
  button,
  cell,
  expect,
  expectBoard,
  PHONE,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { X_WINS } from "./support/games.js";
import { tapWire } from "./support/wire.js";

async function withClockAndWire(page) {
  await page.clock.install();
  return tapWire(page);
}

async function stopTime(page) {
  await expect(page.locator("[data-unready]")).toHaveCount(0);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1500);
}

/** A finger goes to a place, and does not wait for whatever is there to be ready. */
async function placeOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

const sent = (wire, ...types) => wire.sent.filter(({ type }) => types.includes(type));

test("an offer moves no tool, and its buttons wait a moment", async ({ friendGame }) => {
  for (const screen of [{}, PHONE, { viewport: { width: 568, height: 320 } }]) {
    const game = await friendGame({}, { before: withClockAndWire, ...screen });
    const { page, friend, room, prepared: wire } = game;
    await alternate(game, [4, 0]);
    await expect(status(page)).toContainText("Your turn");
    await stopTime(page);
    const takeBack = await placeOf(button(page, "Take back"));

    await friend.send({ type: "offer", room, what: "draw" });
    await expect(button(page, "Accept")).toBeVisible();
    expect(await placeOf(button(page, "Take back"))).toEqual(takeBack);
    await page.mouse.click(...(await placeOf(button(page, "Accept"))));
    await page.clock.resume();
    await button(page, "Decline").click();
    await expect(page.locator(".prompt")).toHaveCount(0);
    expect(sent(wire, "accept")).toEqual([]);
  }
});

test("a tap meant for the bot's board is no move in the match that replaces it", async ({
  peer,
  visitor,
}) => {
  const page = await visitor(null);
  const wire = await withClockAndWire(page);
  await page.goto("./");
  await button(page, /Quick match/).click();
  await button(page, /^Play the bot Medium/).click();
  await expect(page.locator(".seat.far")).toContainText("Medium bot");
  await stopTime(page);
  const corner = await placeOf(cell(page, 8));

  const rival = await peer();
  const { room, role } = await rival.seek();
  if (role === "x") await rival.move(room, 0, 4);
  await expect(page.locator(".terms")).toHaveText("Classic · Rated");
  await expect(cell(page, 8)).toHaveAttribute("data-playable");
  await page.clock.runFor(250);
  await page.mouse.click(...corner);
  await page.clock.resume();
  await play(page, 0);
  expect(sent(wire, "move").map((move) => move.cell)).toEqual([0]);
});

test("a second press of Take back does nothing, by pointer or by key", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const room = await player.create({ opponent: "self" });
  for (const [ply, move] of X_WINS.slice(0, 4).entries()) await player.move(room, ply, move);
  const page = await visitor(null, { as: player });
  const wire = await withClockAndWire(page);
  await page.goto(`r/${room}`);
  await expectBoard(page, "xx.oo....");

  const place = await placeOf(button(page, "Take back"));
  const presses = [
    [() => page.mouse.click(...place), "xx.o....."],
    [() => button(page, "Take back").press("Enter"), "x..o....."],
  ];
  for (const [press, board] of presses) {
    await stopTime(page);
    await press();
    await expectBoard(page, board);
    await expect(toast(page)).toHaveText("A move was taken back");
    await press();
    await page.clock.resume();
  }
  await play(page, 8);
  expect(sent(wire, "offer")).toHaveLength(2);
});

test("a double tap reaches neither into a dialog nor through it", async ({ friendGame }) => {
  const { page, prepared: wire } = await friendGame({}, { before: withClockAndWire });
  await play(page, 4);
  await stopTime(page);
  await button(page, "Resign").click();
  const dialog = page.getByRole("dialog");
  await page.mouse.click(...(await placeOf(button(dialog, "Resign"))));
  await expect(dialog).toBeVisible();

  await page.clock.runFor(500);
  await button(dialog, "Cancel").click();
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.mouse.click(...(await placeOf(button(page, "Draw"))));
  await page.clock.resume();
  await button(page, "React").click();
  await button(page, "Thanks!").click();
  await expect
    .poll(() => sent(wire, "resign", "offer", "react"))
    .toMatchObject([{ type: "react" }]);
});

test("a double click claims once, and accepts a rematch once", async ({ friendGame }) => {
  const game = await friendGame({}, { before: tapWire });
  const { page, friend, room, prepared: wire } = game;
  await play(page, 4);
  const state = await friend.state(room, ({ moves }) => moves.length === 1);
  const silent = { ...state.players.o, claimable_in_ms: 0 };
  wire.up = (request) => request.type !== "claim" && request;
  await expect(page.locator("[data-unready]")).toHaveCount(0);
  wire.latest.toPage({ ...state, players: { ...state.players, o: silent } });
  await expect(page.locator(".prompt p"), "they are still here").toHaveText(
    "Your opponent is taking too long.",
  );
  await button(page, "Claim the win").dblclick();
  await friend.send({ type: "resign", room });
  await expect(status(page)).toContainText("You win!");
  expect(sent(wire, "claim")).toHaveLength(1);
  wire.latest.toPage({ type: "ok", id: sent(wire, "claim")[0].id });

  await friend.send({ type: "offer", room, what: "rematch" });
  await button(page, "Accept").dblclick({ delay: 60 });
  await expect(status(page)).toContainText("Bo to move");
  expect(sent(wire, "accept")).toHaveLength(1);
  expect(new URL(page.url()).search).toBe("");
});

test("a row of the lobby that slides under the finger waits a moment", async ({
  peer,
  visitor,
}) => {
  const seekers = [await peer({ name: "Ada" }), await peer({ name: "Bo" })];
  await seekers[0].send({ type: "seek", variant: "gomoku", group: "club" });
  await seekers[1].send({ type: "seek", variant: "ultimate", group: "club" });
  const page = await visitor(null);
  const wire = await withClockAndWire(page);
  await page.goto("g/club");
  const rows = page.locator(".list-row");
  await expect(rows).toHaveCount(2);
  await stopTime(page);
  const place = await placeOf(rows.first());
  const top = (await rows.first().textContent()).startsWith("Ada") ? 0 : 1;
  await seekers[top].send({ type: "cancel_seek" });
  await expect(rows).toHaveCount(1);
  await page.mouse.click(...place);
  expect(await page.locator(".seek-bar").isHidden()).toBe(true);
  await page.clock.resume();
  await rows.click();
  await expect(page.locator(".room")).toBeVisible();
  expect(sent(wire, "seek")).toHaveLength(1);
});
