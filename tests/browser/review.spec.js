// Studying over a slow connection, and what a review says of a lost game.

import {
  button,
  cell,
  expect,
  expectBoard,
  link,
  status,
  test,
  toast,
  withoutWebAssembly,
} from "./support/fixtures.js";

/** With the server answering for the engine, its answers can be held back. */
async function slowVisit(visitor, path) {
  const page = await visitor(null);
  await withoutWebAssembly(page);
  await page.goto(path);
  return page;
}

/** Holds back the requests that match, until the function that it gives is called. */
async function holdBack(page, pattern) {
  const { promise, resolve } = gate();
  await page.route(pattern, (route) => promise.then(() => route.continue()).catch(() => {}));
  return resolve;
}

function gate() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test("a review names the move that lost, however bad things already were", async ({ visitor }) => {
  const page = await visitor("analysis?variant=gomoku&moves=112,97,113,98,114,99,111,100,110");
  await expect(page.locator(".mistakes")).toContainText(
    /Move [246] let the other side force a win/,
  );
  await expect(page.locator(".mistakes")).not.toContainText("None found");
});

test("a proof found late is carried back to the last move that had a choice", async ({
  visitor,
}) => {
  const page = await visitor("analysis");
  const found = await page.evaluate(async () => {
    const { reviewOf } = await import(new URL("pages/analysis/mistakes.js", document.baseURI));
    const open = (cell, score) => ({ cell, score });
    const proved = (cell, outcome) => ({ cell, outcome, score: outcome === "win" ? 9000 : -9000 });
    const review = (...positions) =>
      reviewOf({
        moves: positions.map((_, ply) => ply),
        analysisAt: (ply) => positions[ply] && { moves: positions[ply] },
      }).mistakes.map(({ ply, kind }) => `${ply} ${kind}`);
    return [
      // The engine's own choice at move 0 loses, which it sees only three moves later.
      review(
        [open(0, -600), open(9, -700)],
        [open(9, 600), open(1, 500)],
        [open(2, -600), proved(9, "loss")],
        [proved(3, "win"), open(9, 0)],
      ),
      // A proved win is given up for a position that merely looks as good.
      review([proved(9, "win"), open(0, 900)], [open(1, -900), open(9, -950)]),
      // A slower win, and any move in a lost position, are no mistakes.
      review([proved(9, "win"), proved(0, "win")], [proved(9, "loss"), proved(1, "loss")]),
    ];
  });
  expect(found).toEqual([["0 allowedWin"], ["0 missedWin"], []]);
});

test("a game lost with no bad move says how it was lost", async ({ peer, visitor }) => {
  const player = await peer();
  const room = await player.create({ opponent: "self" });
  for (const [ply, move] of [4, 0].entries()) await player.move(room, ply, move);
  await player.send({ type: "resign", room });
  const page = await visitor(`analysis?room=${room}`);
  await expect(page.locator(".mistakes")).toContainText("No move lost this game: X resigned");

  await page.goto("analysis?room=nope");
  await expect(page.getByRole("heading", { name: "No such game" })).toBeVisible();
  await link(page, "Empty board").click();
  await expectBoard(page, ".........");
});

test("quick clicks on the analysis board are all played, up to the end of the game", async ({
  visitor,
}) => {
  const page = await slowVisit(visitor, "analysis");
  await expectBoard(page, ".........");
  const release = await holdBack(page, "**/api/**");
  for (const move of [0, 3, 3, 1, 4, 2, 8, 7]) await cell(page, move).click();
  release();
  await expect(status(page)).toHaveText("X wins");
  await expectBoard(page, "xxxoo....");
});

test("the search page takes a double click as one, and arrows step after a click", async ({
  visitor,
}) => {
  const page = await slowVisit(visitor, "learn?moves=4");
  await expectBoard(page, "....x....");
  const release = await holdBack(page, "**/api/**");
  await cell(page, 0).dblclick();
  release();
  await expect(page.locator(".caption")).toHaveText("X is to move, and wants the highest score.");
  await expectBoard(page, "o...x....");

  const method = page.getByRole("radio", { name: "Alpha-beta" });
  await method.click();
  await expect(page.locator(".methods")).toContainText("α is what");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".caption")).toContainText("Suppose X plays b3.");
  await expect(method).toBeChecked();
});

test("a hint that is refused or never comes says so, and can be asked for again", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const room = await player.create({ opponent: "bot" });
  const page = await visitor(null, { as: player });
  await page.clock.install();
  await withoutWebAssembly(page);
  const answers = [
    () => {},
    (route) => route.fulfill({ status: 503, json: { code: "unavailable" } }),
    (route) => route.fulfill({ json: { best: 8 } }),
  ];
  await page.route(/api\/analysis/, (route) => answers.shift()(route));
  await page.goto(`r/${room}`);

  await button(page, "Hint").click();
  await expect(status(page)).toContainText("Looking for a good move");
  await page.clock.fastForward(6000);
  await expect(toast(page)).toHaveText("The engine is busy. Try again in a moment.");
  await page.clock.fastForward(4000);
  await expect(toast(page)).toHaveCount(0);
  await button(page, "Hint").click();
  await expect(toast(page)).toHaveText("The engine is busy. Try again in a moment.");
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("Try c1.");
});
