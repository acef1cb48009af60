// Gomoku's black and white stones, and the choice among its rules.

import {
  alternate,
  button,
  cell,
  expect,
  expectAccessible,
  PHONE,
  play,
  status,
  test,
} from "./support/fixtures.js";

test("the sides are 黑 and 白 on wood, or X and O by preference", async ({ peer, visitor }) => {
  const player = await peer();
  const room = await player.create({ opponent: "self", variant: "gomoku" });
  const page = await visitor(`r/${room}`, { as: player, locale: "zh-CN" });
  await play(page, 112);
  await expect(status(page).locator("h2")).toHaveText("轮到白方");
  await expect(cell(page, 112)).toHaveAccessibleName("h8, 黑, 上一手");
  await expect(page.getByRole("log")).toContainText("黑方下在 h8");
  await expect(page.locator(".board[data-wooden] .cell .stone.x")).toHaveCount(1);
  await expect(page.locator(".room .mark")).toHaveCount(0);

  await page.goto("me");
  await page.getByLabel("黑白棋子").uncheck();
  await page.goto(`r/${room}`);
  await expect(cell(page, 112)).toHaveAccessibleName("h8, X, 上一手");
  await expect(page.locator("[data-wooden], .stone")).toHaveCount(0);
});

test("Renju's forbidden points are drawn and named", async ({ friendGame }) => {
  const game = await friendGame({ variant: "renju" });
  await alternate(game, [111, 0, 113, 2, 97, 4, 127, 6]);
  await expect(cell(game.page, 112)).toHaveAccessibleName("h8, forbidden");
  await expect(game.page.locator(".board .forbidden")).toHaveCount(1);
});

test("one tile offers four rules, and quick match is Swap2 until one is picked", async ({
  visitor,
}) => {
  const page = await visitor("", PHONE);
  const sought = page.locator(".seek-terms");
  await page.getByText("Gomoku", { exact: true }).tap();
  await expect(button(page, /Quick match/)).toContainText("Swap2");
  await expectAccessible(page);

  await page.getByText("Freestyle").tap();
  await button(page, /Quick match/).tap();
  await expect(sought).toHaveText("Gomoku");
  await page.getByRole("radio", { name: "Freestyle" }).press("ArrowRight");
  await expect(page.locator(".rules-text")).toContainText("exactly five");
  await page.getByText("Renju").tap();
  await page.getByText("Classic").tap();
  await page.reload();
  await page.locator(".variant", { hasText: "Gomoku" }).tap();
  await expect(page.locator(".rules-text")).toContainText("Black may not");
});

test("the rules page explains each of them in pictures", async ({ visitor }) => {
  const page = await visitor("rules?variant=renju");
  await expect(page.locator(".rules .forbidden")).toHaveCount(3);
  await page.getByText("Swap2", { exact: true }).click();
  await expect(page.getByRole("list", { name: "Gomoku Swap2" })).toContainText(
    "Black, White, Black",
  );
  await expect(page).toHaveURL(/variant=swap2/);
});
