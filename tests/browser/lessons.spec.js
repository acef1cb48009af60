// The rules, Ultimate's lesson, and the bot's ladder.

import {
  button,
  cell,
  expect,
  expectAccessible,
  link,
  PHONE,
  play,
  resign,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

test("every room has its rules one tap away, in pictures, for players and spectators", async ({
  peer,
  visitor,
}) => {
  const host = await peer();
  const page = await visitor(null, PHONE);
  for (const [variant, pictures, text] of [
    ["classic", 3, "3 in a row"],
    ["gomoku", 3, "Five or more"],
    ["renju", 5, "Black may not make two fours"],
    ["mnk:3,9,7", 2, "7 or more in a row"],
    ["ultimate", 5, "counts for neither side"],
  ]) {
    await page.goto(`r/${await host.create({ variant })}`);
    await button(page, "Rules").tap();
    await expect(page.getByRole("dialog")).toContainText(text);
    await expect(page.locator("dialog .mini")).toHaveCount(pictures);
  }
  await expectAccessible(page);
  await link(page, "Learn it in a minute").tap();
  await expect(status(page)).toContainText("Step 1 of 5");
});

test("Learn leads to the rules first, and then to minimax", async ({ visitor }) => {
  const page = await visitor("", { locale: "zh-CN" });
  await link(page, "学习").click();
  await expect(page.locator("main h2")).toHaveText(["井字棋", "终极井字棋", "五子棋", "更进一步"]);
  await expectAccessible(page);
  await link(page, "电脑如何思考").click();
  await expect(page.locator(".tree")).toBeVisible();
});

test("Ultimate's lesson is played on the board, through closed and drawn boards to a win", async ({
  visitor,
}) => {
  const page = await visitor("lesson");
  const lit = () =>
    page.$$eval(".in-play", (tiles) => tiles.map(({ dataset }) => dataset.key).join(""));
  const next = async (number) => {
    await button(page, "Next").press("Enter");
    await expect(status(page)).toContainText(`Step ${number} of 5`);
  };
  await play(page, 32);
  expect(await lit()).toBe("2");
  await next(2);

  await cell(page, 80).click();
  await expect(status(page)).toContainText("Play in a highlighted board.");
  await cell(page, 0).click();
  await expect(status(page)).toContainText("Not that one. Try c8.");
  await expect(cell(page, 11).locator(".hint")).toBeVisible();
  await expectAccessible(page);
  await play(page, 11);
  await expect(page.locator(".veil.x")).toHaveCount(1);
  await next(3);

  expect(await lit()).toBe("12345678");
  await expect(page.locator(".cell:focus")).toHaveCount(1);
  await play(page, 80);
  await next(4);
  await page.reload();
  await page.locator("[data-playable]").press("Enter");
  await expect(page.locator(".drawn")).toHaveCount(1);
  await next(5);

  await play(page, 26);
  await expect(status(page)).toContainText("you win!");
  await button(page, "Play the bot").click();
  await expect(page.locator(".terms")).toHaveText("Ultimate");
});

test("the ladder has eight steps off 3x3, follows results, and remembers the best win of each game", async ({
  visitor,
}) => {
  const page = await visitor(null);
  const wire = await tapWire(page);
  await page.goto("./");
  const steps = page.getByLabel("Bot’s level");
  await expect(steps.locator("option")).toHaveCount(4);
  await page.getByText("Gomoku").click();
  await expect(steps.locator("option")).toHaveCount(8);
  await steps.selectOption("Strength 2");
  await button(page, /Play the bot/).click();
  const resignTo = async (strength) => {
    await expect(page.locator(".seat.far")).toContainText(`Bot, strength ${strength}`);
    await page.locator("[data-playable]").first().click();
    await resign(page);
  };

  // The page is told that the bot resigned.
  wire.down = (message) =>
    message.result
      ? { ...message, result: { ...message.result, winner: message.players.x.id ? "x" : "o" } }
      : message;
  await resignTo(2);
  await expect(toast(page)).toContainText("Strength 2 is the strongest bot that you have beaten");
  wire.down = (message) => message;
  await button(page, "Try Strength 3").click();
  await resignTo(3);
  await expect(button(page, /^Try /)).toHaveText("Try Strength 2");

  await page.goto("./");
  await expect(steps).toHaveValue("Strength 3");
  await expect(steps.getByText("beaten")).toHaveText("Strength 2 ✓ beaten");
  await page.getByText("Ultimate").click();
  await expect(steps.getByText("beaten")).toHaveCount(0);
});

test("the bot's answer is held back a moment", async ({ peer, visitor }) => {
  const player = await peer();
  const room = await player.create({ opponent: "bot", variant: "gomoku", strength: 1 });
  const page = await visitor(null, { as: player });
  await page.clock.install();
  const wire = await tapWire(page);
  let answered = false;
  wire.down = (message) => {
    answered ||= message.moves?.length === 2;
    return message;
  };
  await page.goto(`r/${room}`);
  await cell(page, 112).hover();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1500);
  await cell(page, 112).click();
  await expect.poll(() => answered).toBe(true);
  await page.clock.runFor(400);
  await expect(status(page)).toContainText("is thinking");
  await page.clock.runFor(100);
  await expect(status(page)).toContainText("Your turn");
});

test("the bot that a new player meets in Gomoku stops a plain open three", async ({ visitor }) => {
  const page = await visitor("groups");
  const replies = await page.evaluate(async () => {
    const load = (path) => import(new URL(path, document.querySelector("script[type=module]").src));
    const [{ botAction }, { chosenBot }] = await Promise.all(
      ["engine/engine.js", "parts/ladder.js"].map(load),
    );
    const seeds = [...Array(40).keys()];
    const game = { variant: "gomoku", moves: "h8 h9 i8 g10 j8" };
    const actions = seeds.map((seed) => botAction(game, chosenBot("gomoku"), { seed }));
    return (await Promise.all(actions)).map(({ cell }) => cell);
  });
  // g8 and k8, or one further out.
  expect(replies.filter((reply) => ![110, 111, 115, 116].includes(reply))).toEqual([]);
});
