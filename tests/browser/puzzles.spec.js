// Puzzles, and trying a reviewed move again.

import { readFileSync } from "node:fs";
import {
  boardOf,
  button,
  cell,
  expect,
  expectAccessible,
  expectBoard,
  link,
  PHONE,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";

const { sets } = JSON.parse(
  readFileSync(new URL("../../client-web/assets/puzzles/puzzles.json", import.meta.url), "utf8"),
);
const puzzlesOf = (name) => sets.find(({ id }) => id === name).puzzles;
const figures = (page) => page.locator(".streaks dd");

/** A 3x3 position's moves as the server's own analysis rates them, best first. */
async function ratedMoves(server, moves) {
  return (await (await fetch(new URL(`api/analysis?moves=${moves}`, server.url))).json()).moves;
}

/** Follows the hints, by keyboard, to the end. */
async function solveByHints(page, solved, hint) {
  const ready = button(page, hint).and(page.locator(":not([aria-disabled])"));
  const done = status(page).getByText(solved);
  for (;;) {
    await expect(ready.or(done)).toBeVisible();
    if (await done.isVisible()) return;
    await ready.press("Enter");
    const hinted = page.locator("[data-playable]", { has: page.locator(".hint") });
    await hinted.press("Enter");
    await expect(hinted).toHaveCount(0);
  }
}

test("a set is climbed from the list, a wrong move is refuted, and progress is kept", async ({
  server,
  visitor,
}) => {
  const [first, second] = puzzlesOf("classic-1");
  const page = await visitor();
  await link(page, "Puzzles").click();
  await expect(figures(page)).toHaveText(["0", "0", "0", "0"]);
  await expect(page.locator(".daily .mini")).toBeVisible();
  await expectAccessible(page);
  await page.locator(".set").first().click();
  await expect(status(page)).toContainText("to play and win at once");
  await play(page, (await ratedMoves(server, first[1]))[0].cell);
  await expect(status(page)).toContainText("Solved!");
  await expect(page.locator(".terms")).toContainText("Streak: 1");
  await expectAccessible(page);

  await link(page, "Next puzzle").click();
  await expect(page.locator(".terms")).toContainText("2 of");
  await page.reload();
  await expect(status(page)).toContainText("to play and win");
  const start = await boardOf(page);
  const rated = await ratedMoves(server, second[1]);
  expect(rated.at(-1).outcome).not.toBe("win");
  await play(page, rated.at(-1).cell);
  await expect(status(page)).toContainText(/Not that oneAfter \w\d, [XO] answers: \w\d/);
  const marks = (board) => board.replaceAll(".", "").length;
  await expect.poll(async () => marks(await boardOf(page))).toBeGreaterThan(marks(start) + 1);
  await button(page, "Try again").click();
  await expectBoard(page, start);
  await play(page, rated[0].cell);
  await expect(status(page)).toContainText("Solved!");

  await link(page, "All puzzles").click();
  await expect(figures(page)).toHaveText(["2", "0", "1", "0"]);
  await expect(page.locator(".set").first()).toContainText("2 of");
});

test("every winning move is accepted, and is met by a defence", async ({ server, visitor }) => {
  const page = await visitor(null);
  let tried = 0;
  for (const [id, moves] of puzzlesOf("classic-2")) {
    const wins = (await ratedMoves(server, moves)).filter(({ outcome }) => outcome === "win");
    if (wins.length < 2) continue;
    for (const win of wins) {
      await page.goto(`puzzles?id=${id}`);
      await play(page, win.cell);
      await expect(status(page)).toContainText(win.plies === 3 ? "Right!" : "That wins too");
      tried++;
    }
    break;
  }
  expect(tried).toBeGreaterThan(1);
});

test("today's puzzle is everyone's, has a link, and is solved by keyboard in Chinese", async ({
  visitor,
}) => {
  const noon = Date.UTC(2030, 0, 1, 12);
  const open = async (options) => {
    const page = await visitor(null, options);
    await page.clock.setFixedTime(noon);
    await page.goto("puzzles?daily");
    await expect(page).toHaveURL(/\?id=\w+$/);
    return page;
  };
  const other = await open({ timezoneId: "Pacific/Kiritimati" });
  const page = await open({ ...PHONE, locale: "zh-CN", timezoneId: "America/Adak" });
  expect(page.url()).toBe(other.url());
  await button(other, "Share").click();
  await expect(other.getByRole("textbox")).toHaveValue(page.url());

  await expectAccessible(page);
  await solveByHints(page, "解出来了", "提示");
  await link(page, "全部棋题").tap();
  await expect(figures(page), "hints count toward no streak").toHaveText(["1", "0", "0", "1"]);
  const daily = await page.locator(".daily").getAttribute("href");
  for (const [day, run] of [
    [1, "1"],
    [2, "0"],
  ]) {
    await page.clock.setFixedTime(noon + day * 86_400_000);
    await page.reload();
    await expect(figures(page).last()).toHaveText(run);
    await expect(page.locator(".daily")).not.toHaveAttribute("href", daily);
  }
});

test("a win by threats and one in Ultimate are played to the end", async ({ visitor }) => {
  const page = await visitor(null);
  for (const set of ["gomoku-threats-3", "ultimate-2"]) {
    await page.goto(`puzzles?id=${puzzlesOf(set)[0][0]}`);
    await solveByHints(page, "Solved!", "Hint");
    await expect(page.locator(".winning-line")).toHaveCount(1);
  }
});

test("damaged or full storage, a bad link and a missing engine each get a clear word", async ({
  server,
  visitor,
}) => {
  const [id, moves] = puzzlesOf("classic-1")[0];
  const page = await visitor("puzzles?id=nope");
  await expect(page.getByRole("heading", { name: "No such puzzle" })).toBeVisible();
  for (const [saved, solved] of [
    ["{oops", "0"],
    ["null", "0"],
    ['{"solved":["a"],"streak":"x"}', "1"],
  ]) {
    await page.evaluate((text) => localStorage.setItem("noughts:/puzzles", text), saved);
    await page.goto("puzzles");
    await expect(toast(page)).toContainText("was damaged");
    await expect(figures(page)).toHaveText([solved, "0", "0", "0"]);
  }

  await page.goto(`puzzles?id=${id}`);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await play(page, (await ratedMoves(server, moves))[0].cell);
  await expect(toast(page)).toContainText("storage is full or blocked");
  await expect(status(page)).toContainText("Solved!");

  await page.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByText("The engine could not be loaded.")).toBeVisible();
  await page.unroute("**/*.wasm");
  await button(page, "Try again").click();
  await expect(status(page)).toContainText("to play and win");
});

test("a review's mistakes can be tried again: a defence, and a missed win", async ({ visitor }) => {
  const page = await visitor("analysis?moves=0,4,8,2,1");
  const retries = link(page, "Try that move again");
  await expect(retries).toHaveCount(2);
  await retries.first().click();
  await expect(status(page)).toHaveText("Find a better move for OIn the game, c3 was played here.");
  await expectBoard(page, "x...o...x");
  await expect(page.locator(".worth")).toHaveCount(0);
  for (const corner of [2, 6]) {
    await play(page, corner);
    await expect(status(page)).toContainText(/Still a mistake.*X wins\./);
    await button(page, "Try again").click();
  }
  await play(page, 7);
  await expect(status(page)).toContainText("That’s better!");

  await link(page, "Back to the review").click();
  await expect(retries).toHaveCount(2);
  await retries.last().click();
  await expect(status(page)).toContainText("X to play and win in 2");
  await cell(page, 6).click();
  await expect(status(page)).toContainText("Right!");

  await page.goto("puzzles?moves=4,0&retry=7");
  await expect(page.getByRole("heading", { name: "No such puzzle" })).toBeVisible();
});

test("a second try in Renju says why a point is forbidden", async ({ visitor }) => {
  const page = await visitor("puzzles?variant=renju&moves=h8,a1,i8,a3,j9,a5,j10,a7,o1&retry=8");
  await cell(page, 114).press("Enter");
  await expect(toast(page)).toContainText("j8 is forbidden to Black");
});
