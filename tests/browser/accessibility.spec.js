// The keyboard, screen readers, sound, motion and language.

import {
  alternate,
  button,
  cell,
  expect,
  expectAccessible,
  link,
  PHONE,
  play,
  status,
  test,
  toast,
} from "./support/fixtures.js";
import { X_WINS } from "./support/games.js";
import { playOut, quickMatch } from "./support/peer.js";

async function tabTo(page, target) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

/** Counts the notes that a page plays, in `window.notes`. */
function countNotes() {
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    if (this.context.state === "running") window.notes++;
    start.call(this, when);
  };
}

test("a whole game by keyboard, with focus kept and every move announced", async ({
  peer,
  visitor,
}) => {
  const friend = await peer({ name: "Bo" });
  const room = await friend.create({ side: "o", listed: true });
  const page = await visitor();
  const latestNews = page.getByRole("log").locator("> :last-child p");
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await tabTo(page, link(page, /Bo Classic/));
  await press("Enter");
  await tabTo(page, button(page, "Play"));
  await press("Enter");
  await expect(cell(page, 4)).toBeFocused();

  await press("ArrowUp ArrowUp Home Enter");
  await friend.move(room, 1, 3);
  await expect(latestNews).toHaveText(["O played a2", "Your turn"]);
  await expect(cell(page, 0)).toBeFocused();
  await press("ArrowRight");
  await expect(cell(page, 1)).toHaveAccessibleName("b3, free to play");
  await press("Space");
  await friend.move(room, 3, 4);
  await expect(latestNews).toHaveText(["O played b2", "Your turn"]);
  await press("ArrowDown End ArrowUp Enter");
  await expect(latestNews).toHaveText(["X played c3", "You win!", "3 in a row."]);

  await tabTo(page, button(page, "Rematch"));
  await press("Enter");
  await expect(button(page, "Rematch offered")).toBeFocused();
});

test("axe finds nothing on the pages, in either theme", async ({ peer, visitor }) => {
  const ada = await peer();
  const page = await visitor("watch", { as: ada });
  await expect(page.getByText("Nothing to watch yet")).toBeVisible();
  await expectAccessible(page);

  for (const group of [null, "club"]) {
    await playOut(await quickMatch(ada, await peer(), { group }), X_WINS);
    await playOut(await quickMatch(await peer(), await peer(), { group }), [4, 0]);
    await (await peer()).send({ type: "seek", variant: "gomoku", group });
  }
  const pages = {
    "./": ".game-card",
    games: ".outcome",
    leaderboard: ".notice",
    groups: "form",
    "g/club": "table",
    "g/club?screen": "table",
    me: "form",
    watch: ".status",
    "r/none": ".notice",
  };
  for (const [path, ready] of Object.entries(pages)) {
    await page.goto(path);
    await expect(page.locator(ready).first()).toBeVisible();
    await expectAccessible(page);
  }
});

test("axe finds nothing in a room, from its invitation to its replay", async ({
  peer,
  visitor,
}) => {
  const friend = await peer();
  const room = await friend.create({ side: "o", clock: { initial_ms: 600_000 } });
  const page = await visitor(`r/${room}`);
  await expect(button(page, "Play")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Play").click();
  await alternate({ page, friend, room }, X_WINS.slice(0, 4));
  await friend.send({ type: "offer", room, what: "draw" });
  await expect(button(page, "Accept")).toBeVisible();
  await expectAccessible(page);
  await play(page, 2);
  await expectAccessible(page);
  await button(page, "Share").click();
  await expect(page.locator(".qr path")).toBeVisible();
  await expectAccessible(page);
});

test("axe finds nothing on a phone, on the big boards or in the queue", async ({
  peer,
  visitor,
}) => {
  const ada = await peer();
  const page = await visitor(null, { ...PHONE, as: ada, locale: "zh-CN" });
  for (const variant of ["ultimate", "gomoku"]) {
    await page.goto(`r/${await ada.create({ variant, opponent: "self" })}`);
    await play(page, 40);
    await expectAccessible(page);
  }
  await page.goto("./");
  await button(page, /快速匹配/).tap();
  await button(page, "菜单").tap();
  await expectAccessible(page);
});

test("a found match sounds and calls from the tab, and mute is remembered", async ({
  peer,
  visitor,
}) => {
  const page = await visitor(null);
  await page.addInitScript(countNotes);
  await page.goto("./");
  const notes = () => page.evaluate(() => window.notes);
  const icon = page.locator('link[rel="icon"]');
  await button(page, /Quick match/).click();
  const rival = await peer();
  const { room, role } = await rival.seek();
  await expect.poll(notes).toBe(2);
  await expect(page).toHaveTitle(/^● /);

  // A move made before the board shows has no sound.
  await expect(page.locator(".room")).toBeVisible();
  const first = role === "x" ? 1 : 0;
  if (first) await rival.move(room, 0, 8);
  await expect(page).toHaveTitle("● Your turn · Noughts");
  await expect(icon).toHaveAttribute("href", "icons/your-turn.svg");
  await play(page, 0);
  expect(await notes()).toBe(3 + first);
  await expect(page).toHaveTitle(`${rival.name} to move · Noughts`);
  await expect(icon).toHaveAttribute("href", "icons/icon.svg");

  await button(page, "Sound").click();
  await page.reload();
  await expect(button(page, "Sound")).toHaveAttribute("aria-pressed", "false");
  await rival.move(room, first + 1, 4);
  await play(page, 1);
  expect(await notes()).toBe(0);
});

test("marks draw themselves unless motion is reduced, and a chosen theme is remembered", async ({
  friendGame,
}) => {
  const { page } = await friendGame();
  await play(page, 4);
  const stroke = cell(page, 4).locator("path").first();
  await expect(stroke).toHaveCSS("animation-duration", "0.12s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(stroke).toHaveCSS("animation-duration", "0s");

  await page.goto("me");
  await page.getByLabel("Theme").selectOption("Dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(21, 23, 27)");
});

test("Chinese follows the browser, covers names and errors, and can be switched off", async ({
  peer,
  visitor,
}) => {
  const room = await (await peer({ name: "Brave Panda" })).create();
  const page = await visitor(`r/${room}`, { locale: "zh-CN" });
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await button(page, "应战").click();
  await expect(status(page)).toContainText("轮到勇敢的熊猫");
  await cell(page, 0).click();
  await expect(toast(page)).toHaveText("还没轮到你。");

  await button(page, "English").click();
  await expect(status(page)).toContainText("Brave Panda to move");
  await page.reload();
  await expect(link(page, "My games")).toBeVisible();
});
