// Ultimate, Gomoku and custom boards, by mouse and on a phone.

import {
  alternate,
  boardOf,
  button,
  cell,
  expect,
  PHONE,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { GOMOKU_X_WINS, ULTIMATE_X_WINS } from "./support/games.js";

const smallBoards = (page, selector) =>
  page.$$eval(selector, (tiles) => tiles.map(({ dataset }) => dataset.key).join(""));

test("Ultimate shows the boards in play, where a move leads, and the boards won", async ({
  friendGame,
}) => {
  const game = await friendGame({ variant: "ultimate" });
  const { page } = game;
  expect(await smallBoards(page, ".in-play")).toBe("012345678");
  await cell(page, 2).hover();
  await expect.poll(() => smallBoards(page, ".destination")).toBe("2");
  await expect(page.locator(".ghost .mark.x")).toHaveCount(1);

  await alternate(game, ULTIMATE_X_WINS.slice(0, 2));
  await expect(status(page)).toContainText("Play in a highlighted board.");
  expect(await smallBoards(page, ".in-play")).toBe("0");
  await cell(page, 80).click();
  await expect(toast(page)).toHaveText("Play in a highlighted board.");

  await alternate(game, ULTIMATE_X_WINS.slice(2, 6), 2);
  await expect(cell(page, 0)).toHaveAccessibleName("a9, empty, in a board won by X");
  await page.locator('[data-cell="3"][data-playable]').hover();
  await expect
    .poll(() => smallBoards(page, ".destination"), "a closed board frees the choice")
    .toBe("12345678");

  await alternate(game, ULTIMATE_X_WINS.slice(6), 6);
  await expect(status(page)).toHaveText("You win!Three boards in a row.");
  expect(await smallBoards(page, ".veil.x")).toBe("012");
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => smallBoards(page, ".veil.x")).toBe("01");
});

test("Gomoku has coordinates and move numbers, and on a phone a second touch confirms", async ({
  friendGame,
}) => {
  const game = await friendGame({ variant: "gomoku" }, PHONE);
  const { page, friend, room } = game;
  await expect(page.locator(".board .coordinates text")).toHaveCount(30);
  await cell(page, 111).tap();
  await cell(page, 110).tap();
  await expect(status(page)).toContainText("Tap f8 again");
  expect(await boardOf(page)).toBe(".".repeat(225));
  await cell(page, 110).tap();
  expect((await friend.state(room, ({ moves }) => moves.length > 0)).moves).toEqual([110]);

  await alternate(game, GOMOKU_X_WINS.slice(1), 1);
  await expect(status(page)).toHaveText("You win!5 in a row.");
  await button(page, "Numbers").tap();
  await expect(cell(page, 114)).toHaveText("9");
  await page.reload();
  await expect(cell(page, 95)).toHaveText("2");
});

test("a custom board is remembered, and its run never outgrows it", async ({ visitor }) => {
  const page = await visitor();
  await page.getByText("Custom").click();
  await page.getByRole("combobox", { name: "In a row" }).selectOption("7");
  await page.getByLabel("Width").selectOption("4");
  await page.getByLabel("Height").selectOption("3");
  await page.reload();
  await expect(page.getByRole("combobox", { name: "In a row" })).toHaveValue("4");
  await button(page, /Two players/).click();
  for (const move of [0, 4, 1, 5, 2, 6, 3]) await play(page, move);
  expect(await boardOf(page)).toBe("xxxxooo.....");
  await expect(status(page)).toHaveText("X wins4 in a row.");
});

test("from 320 px up, upright and sideways, the board, clocks and status fit the screen", async ({
  peer,
  visitor,
}) => {
  const [host, friend] = [
    await peer({ name: "W".repeat(32) }),
    await peer({ name: "名".repeat(32) }),
  ];
  const page = await visitor(null, { ...PHONE, as: host });
  for (const variant of ["classic", "ultimate", "gomoku", "mnk:3,15,5", "mnk:15,3,5"]) {
    const room = await host.create({ variant, clock: { initial_ms: 10_800_000 } });
    await friend.send({ type: "join", room });
    await page.goto(`r/${room}`);
    await expect(status(page)).toContainText("Your turn");
    for (const [width, height] of [
      [320, 480],
      [320, 568],
      [568, 320],
      [844, 390],
      [768, 1024],
      [700, 700],
    ]) {
      await page.setViewportSize({ width, height });
      const outside = () =>
        page.$$eval(
          ".board, .clock, .status h2, .header > button",
          (parts, screen) =>
            parts
              .filter((part) => {
                const { left, top, right, bottom } = part.getBoundingClientRect();
                return left < 0 || top < 0 || right > screen.width || bottom > screen.height;
              })
              .map((part) => part.className),
          { width, height },
        );
      await expect.poll(outside, `${variant} at ${width}x${height}`).toEqual([]);
    }
  }
});

test("one touch plays a 3x3 cell, and the menu leads to the other pages", async ({
  friendGame,
}) => {
  const { page, friend, room } = await friendGame({}, PHONE);
  await cell(page, 4).tap();
  await friend.state(room, ({ moves }) => moves[0] === 4);
  await button(page, "Menu").tap();
  await page.getByRole("link", { name: "My games" }).tap();
  await expect(page.locator(".outcome")).toHaveText("In play");
  await expect(page.getByRole("navigation")).toBeHidden();
});
