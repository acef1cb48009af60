// The player's games are followed from every page: lists, toasts, the badge and notifications.

import {
  button,
  expect,
  expectAccessible,
  link,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { X_WINS } from "./support/games.js";
import { playOut } from "./support/peer.js";

/** Stands in for the system: `window.badge`, `window.notifications`, `setHidden()` and `answer`. */
function fakeSystem() {
  let hidden = false;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.setHidden = (now) => {
    hidden = now;
    document.dispatchEvent(new Event("visibilitychange"));
  };
  navigator.setAppBadge = async (count) => {
    window.badge = count;
  };
  window.notifications = [];
  window.Notification = class {
    static permission = "default";
    static async requestPermission() {
      Notification.permission = window.answer ?? "granted";
      return Notification.permission;
    }
    constructor(_title, { body }) {
      window.notifications.push(Object.assign(this, { body }));
    }
    close() {}
  };
}

const notified = (page) => page.evaluate(() => window.notifications.map(({ body }) => body));

test("the home page, the badge and My games follow a game from its first guest to its end", async ({
  peer,
  visitor,
}) => {
  const [ada, bo] = [await peer({ name: "Ada" }), await peer({ name: "Bo" })];
  const room = await ada.create();
  await ada.create({ opponent: "bot" });
  await ada.send({ type: "leave", room });
  const page = await visitor(null, { as: ada });
  await page.addInitScript(fakeSystem);
  await page.goto("./");
  const badge = () => page.evaluate(() => window.badge);
  await expect(page.locator(".lobby .game-card")).toHaveCount(2);
  expect(await badge(), "the bot does not count").toBe(0);

  await bo.send({ type: "join", room });
  await expect(toast(page)).toContainText("Your game with Bo has begun.");
  await expect(page.locator("main a").first()).toHaveText("AdaBoYour turn");
  await expect.poll(badge).toBe(1);
  await expectAccessible(page);
  await page.locator(".awaiting a").click();
  await play(page, 4);
  await expect.poll(badge).toBe(0);

  await link(page, "My games").click();
  await expect(page.locator(".outcome")).toHaveText(["Your turn", "In play"]);
  // Hidden and allowed, so that only the player's own choice keeps notifications away.
  await page.evaluate(() => Notification.requestPermission().then(() => window.setHidden(true)));
  await bo.move(room, 1, 0);
  await expect(toast(page)).toContainText("It’s your turn against Bo.");
  await expect(page.locator(".list-row").first()).toContainText(/^.*Bo.*Your turn$/);
  await bo.send({ type: "resign", room });
  await expect(page.locator(".outcome")).toHaveText(["Your turn", "Won"]);
  await expect.poll(badge).toBe(0);
  await link(toast(page), "Go to the game").click();
  await expect(status(page)).toContainText("You win!");
  expect(await notified(page), "nobody asked for any").toEqual([]);
});

test("a timed invitation waits for a host whose tab is hidden, and calls them", async ({
  peer,
  visitor,
}) => {
  const page = await visitor(null);
  await page.clock.install();
  await page.addInitScript(fakeSystem);
  await page.goto("./");
  await page.getByLabel("Time each").selectOption("1 min");
  await page.getByText("More options").click();
  await page.getByLabel("Your side").selectOption("X, moving first");
  await button(page, /Invite a friend/).click();
  const choice = page.locator(".invitation").getByLabel("Notify me");
  await page.evaluate(() => {
    window.answer = "denied";
  });
  await choice.click();
  await expect(toast(page)).toContainText("This browser blocks notifications.");
  await expect(choice).not.toBeChecked();
  await page.evaluate(() => {
    window.answer = "granted";
  });
  await choice.check();
  await page.evaluate(() => window.setHidden(true));

  const room = page.url().split("/").at(-1);
  const bo = await peer({ name: "Bo" });
  await bo.send({ type: "join", room });
  await expect.poll(() => notified(page)).toEqual(["Your game with Bo has begun."]);
  await expect(page).toHaveTitle("● Your turn · Noughts");
  const { abort_in_ms } = await bo.state(room, ({ status }) => status === "playing");
  expect(abort_in_ms).toBeGreaterThan(3_600_000);

  await page.clock.fastForward(120_000);
  await page.evaluate(() => window.setHidden(false));
  await expect(status(page)).toContainText("Your turnGet 3 in a row");
  await expect(page.locator(".clock")).toHaveText(["1:00", "1:00"]);
  await play(page, 4);
  await bo.move(room, 1, 0);
  await play(page, 8);
  expect(await notified(page), "none while in view").toHaveLength(1);

  await link(page, "Groups").click();
  await expect(page.getByLabel("Group code")).toBeVisible();
  await page.evaluate(() => window.setHidden(true));
  await bo.move(room, 3, 2);
  await expect.poll(() => notified(page)).toContain("It’s your turn against Bo.");
  await page.evaluate(() => window.notifications.at(-1).onclick());
  await expect(status(page)).toContainText("Your turn");
});

test("a rematch can be withdrawn, and gives way to a new game when declined or when the other leaves", async ({
  friendGame,
}) => {
  const { page, friend, host, room } = await friendGame();
  await playOut({ room, x: host, o: friend }, X_WINS);
  await button(page, "Rematch").click();
  await button(page, "Withdraw").click();
  await button(page, "Rematch").click();
  await expect(button(page, "Rematch offered")).toBeVisible();
  await expect(toast(page)).toHaveCount(0);

  await friend.send({ type: "leave", room });
  await expect(page.locator(".next-steps")).toHaveText(
    "Bo has left, so there is no rematch.New game",
  );
  await friend.send({ type: "join", room });
  await button(page, "Rematch").click();
  await expect(button(page, "Withdraw")).toBeVisible();
  await friend.send({ type: "decline", room, what: "rematch" });
  await expect(toast(page)).toHaveText("Your offer was declined.");
  await expect(page.locator(".next-steps")).toHaveText("New game");
});

test("the player's games are asked for again when the server could not list them", async ({
  peer,
  visitor,
}) => {
  const player = await peer();
  await player.create({ opponent: "self" });
  const page = await visitor(null, { as: player });
  const json = { code: "unavailable", message: "busy" };
  await page.route(/status=unfinished/, (route) => route.fulfill({ status: 503, json }), {
    times: 2,
  });
  await page.goto("./");
  await expect(page.locator(".game-card")).toHaveCount(1);
});
