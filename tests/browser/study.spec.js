// The analysis board's variations, its thinking, the ways out of it, and when it is closed.

import {
  button,
  cell,
  expect,
  expectAccessible,
  expectBoard,
  link,
  play,
  press,
  roomOf,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { playOut, quickMatch } from "./support/peer.js";

/** The moves as they are listed, with each variation in brackets. */
function expectTree(page, text) {
  const read = (list) => {
    const write = (part) =>
      part.matches(".variation")
        ? `(${[...part.children].map(write).join(" ")})`
        : part.textContent.replace(/^\d+ |\?/g, "");
    return [...list.children].map(write).join(" ");
  };
  return expect.poll(() => page.locator(".move-tree").evaluate(read)).toBe(text);
}

test("variations are added, promoted, deleted and undone, and outlast Back and a reload", async ({
  visitor,
}) => {
  const page = await visitor("analysis?moves=b2,a3,c1&move=1");
  await play(page, 1);
  await play(page, 0);
  await expectTree(page, "b2 a3 (b3 a3) c1");
  await press(page, "Make main line");
  await expectTree(page, "b2 b3 (a3 c1) a3");
  await expectAccessible(page);

  await press(page, "2 a3");
  await expectBoard(page, "o...x....");
  await button(page, "Delete move").dblclick();
  await expectTree(page, "b2 b3 a3");
  await page.reload();
  await press(page, "Undo");
  await expectTree(page, "b2 b3 (a3 c1) a3");
  await page.keyboard.press("Control+Shift+Z");
  await expectTree(page, "b2 b3 a3");
  await page.keyboard.press("Control+Z");

  await press(page, "Empty board");
  await expectTree(page, "");
  await page.goBack();
  await expectTree(page, "b2 b3 (a3 c1) a3");

  const other = await page.context().newPage();
  await other.goto("analysis");
  await press(other, "Open");
  await link(other, /3 moves/).press("Enter");
  await expectBoard(other, "xo..x....");
  await cell(other, 8).press("Enter");
  await expectTree(page, "b2 b3 (a3 c1) a3 c1");

  await press(page, "Share");
  await expect(page.locator(".link-box input")).toHaveValue(/tree=/);
  const friend = await visitor(await page.locator(".link-box input").inputValue());
  await expectTree(friend, "b2 b3 (a3 c1) a3 c1");
  await expectBoard(friend, "....x....");
});

test("a study of format 1 opens, a damaged one is left alone, and a full storage is told of", async ({
  visitor,
}) => {
  const page = await visitor("analysis");
  const stored = (tree) => ({ format: 1, variant: "classic", title: "", tree, savedAtMs: 1 });
  const damaged = ["{", stored("4.4"), stored("4.3-0"), { ...stored("4"), format: 2 }].map(
    (each) => (typeof each === "string" ? each : JSON.stringify(each)),
  );
  await page.evaluate(
    (texts) => {
      for (const [id, text] of texts.entries()) localStorage.setItem(`noughts:/study:${id}`, text);
    },
    [...damaged, JSON.stringify(stored("4.0.1-1"))],
  );
  await page.goto(`analysis?study=${damaged.length}`);
  await expectTree(page, "b2 a3 (b3)");
  for (const id of damaged.keys()) {
    await page.goto(`analysis?study=${id}&moves=0`);
    await expect(page.locator(".warning")).toContainText("The saved variations are damaged");
  }
  await cell(page, 1).press("Enter");
  await expectTree(page, "a3 b3");
  expect(await page.evaluate(() => localStorage.getItem("noughts:/study:3"))).toBe(damaged[3]);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await cell(page, 2).press("Enter");
  await expect(page.locator(".warning").last()).toContainText("storage is full");
  await press(page, "Empty board");
  await expectTree(page, "");
  await page.goBack();
  await expectTree(page, "a3 b3 c3");
});

test("the graph follows the game, and leads to any move of it", async ({ visitor }) => {
  const page = await visitor("analysis?moves=4,1,0,2,8");
  const graph = page.getByRole("slider", { name: "X’s chances" });
  await expect(page.locator(".graph-curve")).toHaveAttribute(
    "d",
    "M0 50L20 50L40 0L60 0L80 0L100 0",
  );
  const { width } = await graph.boundingBox();
  await graph.click({ position: { x: width / 5, y: 20 } });
  await expect(graph).toHaveAttribute("aria-valuetext", "After move 1: 50%");
  await graph.press("ArrowRight");
  await expectBoard(page, ".o..x....");
});

test("thinking goes on until it is stopped, and the board stays in use", async ({ visitor }) => {
  const page = await visitor(null);
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.searchesMs = [];
    Worker.prototype.postMessage = function (question) {
      if (question.includes?.('"analysis"')) searchesMs.push(JSON.parse(question).time_ms);
      postMessage.call(this, question);
    };
  });
  await page.goto("analysis?variant=ultimate");
  const latest = () => page.evaluate(() => searchesMs.at(-1));
  await press(page, "Think on");
  await expect.poll(latest).toBeGreaterThan(1000);
  await expect(page.locator(".depth .pulse")).toBeVisible();
  await cell(page, 40).press("Enter");
  await expect(status(page)).toContainText("O’s chances");
  await press(page, "Stop");
  await expect(page.locator(".depth .pulse")).toHaveCount(0);
  await expect(page.locator(".mistakes")).toContainText("None found");
});

test("a game goes on from the board against a friend", async ({ peer, visitor }) => {
  const page = await visitor("analysis?moves=0,4,8,2&move=3");
  await press(page, "Play from here");
  await expectAccessible(page);
  await press(page, "Invite a friend");
  await expect(page).toHaveURL(/\/r\//);
  expect(await (await peer()).send({ type: "join", room: roomOf(page) })).toMatchObject({
    role: "x",
  });
  await expect(status(page)).toContainText("Your turn");
  await expectBoard(page, "x...o...x");
});

test("Renju's forbidden points are marked and explained", async ({ visitor }) => {
  const page = await visitor("analysis?variant=renju&moves=h8,a1,i8,a3,j9,a5,j10,a7");
  await expect(cell(page, 114)).toHaveAccessibleName(/forbidden/);
  await cell(page, 114).press("Enter");
  await expect(toast(page)).toContainText(
    "j8 is forbidden to Black: it would make two open threes",
  );
});

test("no tab gives advice during a rated game, even after a reload or offline", async ({
  peer,
  visitor,
  server,
}) => {
  const player = await peer();
  const practice = await player.create({ opponent: "bot" });
  const page = await visitor("analysis?moves=4", { as: player });
  const closed = page.getByRole("heading", { name: "Closed while you play" });
  await expectBoard(page, "....x....");

  const game = await quickMatch(player, await peer());
  const other = await page.context().newPage();
  await other.goto(`r/${practice}`);
  await expect(closed).toBeVisible();
  await press(other, "Hint");
  await expect(toast(other)).toContainText("No hints while");

  await page.route("**/api/players/**", (route) => route.abort());
  await page.routeWebSocket(`${server.url.replace("http", "ws")}ws`, (socket) => socket.close());
  for (const path of ["puzzles?moves=4,1&retry=1", "learn", "analysis?moves=4"]) {
    await page.goto(path);
    await expect(closed).toBeVisible();
  }
  await expect(link(page, "Back to the game")).toHaveAttribute("href", `r/${game.room}`);

  await other.goto(`r/${game.room}`);
  await expectBoard(other, ".........");
  await playOut(game, [4, 0]);
  await player.send({ type: "resign", room: game.room });
  await expectBoard(page, "....x....");
});

test("a tournament game closes the board too", async ({ peer, visitor }) => {
  const [host, guest] = [await peer(), await peer()];
  const { group } = await host.send({ type: "create_group" });
  for (const player of [host, guest]) await player.send({ type: "join_group", group });
  await host.send({ type: "start_tournament", group, format: "swiss" });
  const { room } = await guest.until(({ type }) => type === "matched");
  const page = await visitor(`r/${room}`, { as: guest });
  await expectBoard(page, ".........");
  await link(page, "Analysis").click();
  await expect(page.getByRole("heading", { name: "Closed while you play" })).toBeVisible();
});

test("a rated game on another device closes the board, and its end opens it", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  const page = await visitor(null, { as: player });
  await page.clock.install();
  await page.goto("analysis?moves=4");
  await expectBoard(page, "....x....");

  // The other device follows the room, so the server sends this one no word of it.
  const { room } = await quickMatch(player, await peer());
  await page.clock.fastForward(20_000);
  await expect(page.getByRole("heading", { name: "Closed while you play" })).toBeVisible();
  await player.send({ type: "resign", room });
  await page.clock.fastForward(20_000);
  await expectBoard(page, "....x....");
});
