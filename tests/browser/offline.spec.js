// After one visit, the app plays, reviews and teaches with no network.

import {
  boardOf,
  button,
  cell,
  expect,
  expectAccessible,
  expectBoard,
  keptForOffline,
  link,
  PHONE,
  play,
  resign,
  roomOf,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { ULTIMATE_X_WINS, X_WINS } from "./support/games.js";

const marks = (page, side) => page.locator(`.room [data-mark="${side}"]:not([data-pending])`);
const rows = (page) => page.locator(".on-device li");
const clock = (page, side) => page.locator(`.player.${side} .clock`);

/** A game as format 1 stores it. Every later release must open it. */
function stored(room, changes) {
  return JSON.stringify({
    format: 1,
    room,
    version: 3,
    createdAtMs: 1_790_000_000_000,
    variant: "classic",
    bot: null,
    clock: null,
    turns: [
      { cell: 4, by: "x", ms: 900 },
      { cell: 0, by: "o", ms: 800 },
    ],
    thinkingMs: 0,
    takebacks: 0,
    result: null,
    series: null,
    rematch: null,
    ...changes,
  });
}

/** Opens `path` in a browser that holds `games`, by their rooms. */
function holding({ server, visitor }, games, path, options) {
  const localStorage = Object.entries(games).map(([room, value]) => ({
    name: `noughts:/game:${room}`,
    value,
  }));
  const origins = [{ origin: new URL(server.url).origin, localStorage }];
  return visitor(path, { storageState: { cookies: [], origins }, ...options });
}

/** One visit to the home page, and then neither a server nor the browser's own cache. */
async function afterOneVisit({ server, visitor }, options) {
  const page = await visitor("", { serviceWorkers: "allow", ...options });
  await keptForOffline(page);
  await server.kill();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.context().setOffline(true);
  await page.reload();
  await expect(page.locator(".offline-lobby")).toBeAttached();
  return page;
}

async function confirm(page, action) {
  await button(page.getByRole("dialog"), action).click();
}

test("the bot, with hints, takebacks, a reload, a review and a rematch", async ({
  server,
  visitor,
}) => {
  const page = await afterOneVisit({ server, visitor });
  await cell(page, 4).click();
  await expect(marks(page, "o")).toHaveCount(1);
  await expect(page.locator(".terms")).toContainText("On this device");
  await button(page, "Take back").click();
  await expectBoard(page, ".........");
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveCount(1);
  await play(page, 0);
  await expect(marks(page, "o")).toHaveCount(1);
  const board = await boardOf(page);
  await page.reload();
  await expectBoard(page, board);
  await expectAccessible(page);

  await link(page, "Noughts").click();
  await page.locator(".game-card").click();
  await resign(page);
  await expect(status(page)).toContainText("Medium bot wins");
  await link(page, "Analyse").click();
  await expect(page.locator(".worth")).toHaveCount(7);
  await page.goBack();
  await button(page, "Rematch").click();
  await expect(page.locator(".seat.far .player.x")).toContainText("Medium bot");
  await expect(page.locator(".player.x .score")).toHaveText("1");
  await expect(status(page)).toContainText("Your turn");

  await link(page, "My games").click();
  await expect(rows(page).locator(".outcome")).toHaveText(["Your turn", "Lost"]);
  await page.goto("learn?moves=4,0,8");
  await expect(page.locator(".caption")).toContainText("O is to move");

  // With the server back, the games are still listed, and a new one is the server's.
  await page.context().setOffline(false);
  await server.start();
  await page.goto("games");
  await expect(page.locator(".record")).toBeVisible();
  await expect(rows(page)).toHaveCount(2);
  await link(page, "Noughts").click();
  await button(page, /Play the bot/).click();
  await expect(page.locator(".room")).toBeVisible();
  expect((await fetch(`${server.url}api/rooms/${roomOf(page)}`)).status).toBe(200);
});

test("two people play Ultimate to its end, and step back through it", async ({
  server,
  visitor,
}) => {
  const page = await afterOneVisit({ server, visitor });
  await page.locator(".variant", { hasText: "Ultimate" }).click();
  await button(page, /Two players/).click();
  for (const move of ULTIMATE_X_WINS) await play(page, move);
  await expect(status(page)).toContainText("Three boards in a row.");
  await page.keyboard.press("Home");
  for (let ply = 0; ply < 4; ply++) await page.keyboard.press("ArrowRight");
  await expect(cell(page, 0)).not.toHaveAccessibleName(/won by/);
  await page.keyboard.press("ArrowRight");
  await expect(cell(page, 0)).toHaveAccessibleName(/won by X/);
  await button(page, "Share").click();
  await expect(page.locator(".link-box input")).toHaveValue(
    `${server.url}analysis?variant=ultimate&moves=${ULTIMATE_X_WINS}`,
  );
});

test("the bot plays at every strength and level, on every kind of board", async ({
  server,
  visitor,
}) => {
  const page = await afterOneVisit({ server, visitor });
  const big = ["gomoku", "ultimate", "mnk:7,5,4"];
  const games = [
    ...["easy", "medium", "hard", "expert"].map((level) => ({ variant: "classic", level })),
    ...[1, 2, 3, 4, 5, 6, 7, 8].map((strength) => ({ variant: big[strength % 3], strength })),
  ];
  for (const game of games) {
    await page.evaluate(async (game) => {
      const client = document.querySelector("[type=module]").src;
      const { startGame } = await import(new URL("parts/start-game.js", client));
      await startGame({ ...game, opponent: "bot", side: "o" });
    }, game);
    await expect(status(page)).toContainText("Your turn");
    await expect(marks(page, "x")).toHaveCount(1);
    await expect(page.locator(".seat.far")).toContainText(
      new RegExp(game.level ?? game.strength, "i"),
    );
  }
  await link(page, "My games").click();
  await button(page, "Show more").click();
  await expect(rows(page)).toHaveCount(games.length);
});

test("a frozen server does not hold up a game with the bot", async ({ server, visitor }) => {
  const page = await visitor("", { serviceWorkers: "allow" });
  await keptForOffline(page);
  server.freeze();
  await cell(page, 4).click();
  await expect(page.locator(".terms")).toContainText("On this device");
  await expect(marks(page, "o")).toHaveCount(1);
});

test("clocks add their increment, go back with a move, stand while away, and run out", async ({
  server,
  visitor,
}) => {
  const timed = stored("local1", { clock: { initial_ms: 60_000, increment_ms: 5000 } });
  const page = await holding({ server, visitor }, { local1: timed }, null);
  await page.clock.install();
  await page.goto("games");
  await expect(rows(page)).toHaveCount(1);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await rows(page).getByRole("link").click();
  await expect(clock(page, "x")).toHaveText("1:00");
  await page.clock.runFor(20_000);
  await play(page, 8);
  await expect(clock(page, "x")).toHaveText("0:45");
  await page.clock.runFor(10_000);
  await button(page, "Take back").click();
  await expect(page.locator(".clock")).toHaveText(["1:00", "1:00"]);

  await page.clock.runFor(30_000);
  await link(page, "My games").click();
  await expect(rows(page)).toHaveCount(1);
  await page.clock.fastForward(3_600_000);
  await page.goBack();
  await expect(clock(page, "x")).toHaveText("0:30");
  await page.clock.fastForward(30_000);
  await expect(status(page)).toContainText("X ran out of time.");
});

test("two tabs share one game, and the bot answers once", async ({ server, visitor }) => {
  const game = stored("local1", { bot: { side: "o", level: "easy", strength: null } });
  const page = await holding({ server, visitor }, { local1: game }, "r/local1");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectBoard(tab, "o...x....");
  await play(page, 8);
  for (const each of [page, tab]) await expect(marks(each, "o")).toHaveCount(2);
  await expect.poll(async () => (await boardOf(tab)) === (await boardOf(page))).toBe(true);
  await button(tab, "Take back").click();
  await expectBoard(page, "o...x....");
});

test("a damaged game is said to be, can be removed, and spares the others", async ({
  server,
  visitor,
}) => {
  const games = {
    local1: stored("local1"),
    local2: stored("local2").slice(0, 50),
    local3: stored("local3", { turns: [{ cell: 9, by: "x", ms: 0 }] }),
    local4: stored("local4", { variant: "chess" }),
    local5: stored("local5", { clock: { initial_ms: "soon" } }),
    local6: stored("local6", { format: 2 }),
    local7: "null",
  };
  const page = await holding({ server, visitor }, games, "", PHONE);
  await expect(page.locator(".game-card")).toHaveCount(1);
  await page.goto("r/local3");
  await expect(page.getByText("saved copy is damaged")).toBeVisible();
  await page.goto("r/local8");
  await expect(page.getByText("only in the browser where it was played")).toBeVisible();
  await link(page.locator("main"), "My games").click();
  await expect(rows(page).filter({ hasText: "damaged" })).toHaveCount(6);
  await expectAccessible(page);
  await button(rows(page).first(), "Remove game").click();
  await confirm(page, "Remove game");
  await expect(rows(page)).toHaveCount(6);
  await rows(page).getByRole("link").click();
  await expectBoard(page, "o...x....");
});

test("full storage is said to be, and the game is still played", async ({ server, visitor }) => {
  const page = await afterOneVisit({ server, visitor });
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await button(page, /Two players/).click();
  await expect(toast(page)).toContainText("storage is full");
  for (const move of X_WINS) await play(page, move);
  await expect(status(page)).toContainText("3 in a row.");
  await link(page, "My games").click();
  await expect(rows(page).locator(".outcome")).toHaveText("X won");
});

test("online too, analysis, hints and the search tree ask nothing of the server", async ({
  visitor,
}) => {
  const page = await visitor(null);
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto("analysis?moves=4");
  await expect(page.locator(".worth")).toHaveCount(8);
  await page.goto("learn?moves=4,0,8");
  await expect(page.locator(".caption")).toContainText("O is to move");
  await page.goto("./");
  await cell(page, 4).click();
  await expect(marks(page, "o")).toHaveCount(1);
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveCount(1);
  expect(asked.filter((url) => /api\/(analysis|position|tree)/.test(url))).toEqual([]);
});

test("puzzles, the lesson and the analysis board", async ({ server, visitor }) => {
  const page = await afterOneVisit({ server, visitor });
  await link(page, "Puzzles").click();
  const notice = page.locator(".connection p");
  await page.locator(".set").first().click();
  await button(page, "Hint").click();
  await page.locator("[data-playable]", { has: page.locator(".hint") }).click();
  await expect(status(page)).toContainText("Solved!");
  await expect(notice, "these pages need no server").toHaveCount(0);

  await link(page, "Learn").click();
  await link(page, "Learn it in a minute").click();
  await play(page, 40);
  await expect(button(page, "Next")).toBeVisible();
  await expect(notice).toHaveCount(0);
  await link(page, "Groups").click();
  await expect(notice).toBeVisible();

  await page.goto("analysis?moves=0,4,1");
  await button(page, "Play from here").press("Enter");
  await page.getByLabel("Your side").selectOption("X");
  await button(page, "Play the bot").press("Enter");
  await expectBoard(page, "xxo.o....");
});
