// The analysis board, the review of a game, and "How the bot thinks".

import {
  button,
  cell,
  expect,
  expectAccessible,
  expectBoard,
  PHONE,
  play,
  status,
  test,
  withoutWebAssembly,
} from "./support/fixtures.js";

const expectLabel = (page, index, label) => expect(cell(page, index)).toHaveAccessibleName(label);
const caption = (page) => page.locator(".caption");
const nodes = (page, state) => page.locator(`.node[data-state="${state}"]`);

test("a finished game is reviewed, and a game under way is not", async ({ peer, visitor }) => {
  const player = await peer({ name: "Ada" });
  const room = await player.create({ opponent: "self" });
  const page = await visitor(`analysis?room=${room}`);
  await expect(page.getByRole("heading", { name: "This game isn’t over" })).toBeVisible();

  for (const [ply, move] of [0, 4, 8, 2, 6, 3, 7].entries()) await player.move(room, ply, move);
  await page.reload();
  await expect(status(page)).toHaveText("X wins");
  await expect(page.locator(".mistake")).toHaveText([
    "Move 4 turned a draw into a loss. O played c3.",
  ]);
  await expect(page.getByRole("img", { name: "mistake" })).toHaveCount(1);

  await expect(page.locator(".mistakes")).not.toContainText("b3");
  await button(page, "Show the answer").click();
  await expectBoard(page, "x...o...x");
  await expectLabel(page, 1, "b3, free to play, draws, best move");
  await expectLabel(page, 2, "c3, free to play, loses in 4 moves");
  await expectAccessible(page);

  await play(page, 1);
  await expect(page.getByText("None found.")).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expectBoard(page, "x...o...x");
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await expectBoard(page, "xo..o...x");
  await button(page, "Back to the game").click();
  await button(page, "Next move").click();
  await expect(status(page)).toContainText("X can force a win within 3 moves.");
});

test("any position can be typed in, and its best line played out", async ({ visitor }) => {
  const page = await visitor("analysis?variant=GOMOKU", PHONE);
  await button(page, "Open").click();
  await page.getByRole("textbox").fill("1. H8a1 2. ｉ８，a15 3. j8 o1,");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("Black can force a win within 3 moves.");
  await expectLabel(page, 111, /wins in 3 moves, best move/);
  await expect(page.locator(".best-lines li")).toHaveCount(3);
  await expectAccessible(page);

  await page.locator(".best-lines button").nth(2).click();
  await expect(status(page)).toHaveText("Black wins");
  await expect(page.locator(".winning-line")).toHaveCount(1);
});

test("Ultimate offers only legal moves, and the server stands in for WebAssembly", async ({
  visitor,
}) => {
  const page = await visitor(null);
  await withoutWebAssembly(page);
  await page.goto("analysis?variant=ultimate&moves=40");
  await expect(page.locator("[data-playable] .worth")).toHaveCount(8);
  await expect(status(page)).toContainText(/O’s chances: about \d+%/);

  await page.route("**/api/**", (route) => route.abort());
  await cell(page, 30).click();
  await expect(status(page)).toContainText("The server can’t be reached");
  await page.unroute("**/api/**");
  await cell(page, 30).click();
  await expect(page.locator("[data-playable] .worth")).toHaveCount(9);
  await expect(cell(page, 0)).toHaveAttribute("data-playable");

  await page.goto("analysis?variant=ultimate&moves=40,0");
  await expect(page.getByRole("heading", { name: "That isn’t a game" })).toBeVisible();
});

test("the three searches are stepped through to the same answer", async ({ visitor }) => {
  const page = await visitor("learn");
  await expect(page.locator(".method b")).toHaveText(["34", "18", "16"]);
  await expect(caption(page)).toHaveText("O is to move, and wants the highest score.");
  await button(page, "Next step").click();
  await expect(caption(page)).toHaveText("Suppose O plays b3.");
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await expect(caption(page)).toHaveText("O has won, one move down: the score is 9.");
  await expect(page.locator(".node .value").last()).toHaveText("≥9");

  for (const [method, visited, cut, remembered] of [
    ["Plain minimax", 34, false, 0],
    ["Alpha-beta", 18, true, 0],
    ["With memory", 16, true, 2],
  ]) {
    await page.getByRole("radio", { name: method }).check();
    await expect(page.locator(".node:not([data-state=cut])")).toHaveCount(visited);
    await button(page, "Last step").click();
    await expect(caption(page)).toHaveText("Done: O plays b3, which scores 9.");
    await expect(nodes(page, "done")).toHaveCount(visited - remembered);
    await expect(nodes(page, "remembered")).toHaveCount(remembered);
    expect((await nodes(page, "cut").count()) > 0).toBe(cut);
  }
  await expectAccessible(page);

  await cell(page, 1).click();
  await expect(page.getByRole("heading", { name: "This game is over" })).toBeVisible();
  await button(page, "Whole game").click();
  await expect(page.locator(".method b").first()).toHaveText("549,946");
  await button(page, "Last step").click();
  await expect(caption(page)).toContainText("The record stops here.");
  expect(await page.locator(".node").count()).toBeLessThan(47);
});

test("a position or a tree that cannot be had is a 400 with the cause", async ({ server }) => {
  for (const [route, cause] of [
    ["position?moves=4,4", "cell 4 is taken"],
    ["position?variant=mnk:3,3,4", "3 to 3 in a row"],
    ["tree?variant=gomoku", "only classic"],
    ["tree?moves=0,3,1,4,2", "the game is over"],
    ["tree?method=guess", "method: expected"],
  ]) {
    const response = await fetch(new URL(`api/${route}`, server.url));
    expect(response.status, route).toBe(400);
    expect((await response.json()).message).toContain(cause);
  }
});
