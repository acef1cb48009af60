// Swap2, Renju's forbidden points, and games that start from a position.

import {
  button,
  cell,
  expect,
  expectAccessible,
  keptForOffline,
  PHONE,
  play,
  resign,
  status,
  test,
  toast,
} from "./support/fixtures.js";

const THREE = [112, 0, 97];
const choice = (page, name) => button(page.locator(".prompt"), name);
const stones = (page) => page.locator(".room [data-mark]:not([data-pending])");

async function place(page, cells) {
  for (const index of cells) await play(page, index);
}

function startGame(page, game) {
  return page.evaluate(async (options) => {
    const client = document.querySelector("[type=module]").src;
    await (await import(new URL("parts/start-game.js", client))).startGame(options);
  }, game);
}

test("both players are led through Swap2, to an exchange of sides", async ({ peer, visitor }) => {
  const [ada, bo] = [await peer({ name: "Ada" }), await peer({ name: "Bo" })];
  const room = await ada.create({ variant: "swap2" });
  const [opener, other] = [
    await visitor(`r/${room}`, { as: ada }),
    await visitor(`r/${room}`, { as: bo }),
  ];
  await expect(other.locator(".invitation")).toContainText("You choose your side");
  await button(other, "Play").click();
  await expect(status(opener)).toContainText("Stone 1 of 3: Black. Keep it even");
  await play(opener, THREE[0]);
  await expect(status(other)).toContainText("Ada places the openingStone 2 of 3: White. Then you");
  await place(opener, THREE.slice(1));
  await expect(cell(opener, THREE[1])).toHaveAttribute("data-mark", "o");
  await expect(status(opener)).toContainText("Bo chooses a side");

  await cell(other, 50).click();
  await expect(toast(other)).toHaveText("Choose your side first.");
  await expectAccessible(other);
  await choice(other, "Add two").click();
  await expect(toast(opener)).toContainText("Bo adds two stones");
  await expect(status(other)).toContainText("Stone 4 of 5: White");
  await place(other, [113, 224]);
  await expect(opener.locator(".prompt button")).toHaveText(["Black", "White"]);
  await choice(opener, "White").click();

  await expect(toast(other)).toContainText("Ada has chosen. You play Black.");
  await expect(other.locator(".seat.near .player.x")).toContainText("Bo");
  await play(opener, 98);
  await expect(cell(other, 98)).toHaveAttribute("data-mark", "o");
  await expect(status(other)).toContainText("Your turn");

  const fan = await visitor(`r/${room}`);
  await expect(fan.locator(".player.x")).toContainText("Bo");
  await expect(stones(fan)).toHaveCount(6);
  await ada.send({ type: "resign", room });
  await expect(status(fan)).toContainText("Bo wins");
  await button(fan, "Previous move").click();
  await expect(stones(fan)).toHaveCount(5);
});

test("with no network, the bot opens, hints and changes sides, and a position can be played on", async ({
  server,
  visitor,
}) => {
  const page = await visitor("", { serviceWorkers: "allow" });
  await keptForOffline(page);
  await server.kill();
  await page.reload();
  await expect(page.locator(".offline-lobby")).toBeAttached();
  const clock = { initial_ms: 600_000, increment_ms: 60_000 };
  await startGame(page, {
    variant: "swap2",
    opponent: "bot",
    strength: 1,
    side: "o",
    clock,
  });
  await expect(stones(page)).toHaveCount(3);
  await button(page, "Hint").click();
  await expect(page.locator(".prompt")).toContainText(/Take (Black|White)\./);
  await choice(page, "Black").click();
  await expect(stones(page)).toHaveCount(4);
  await page.reload();
  await expect(page.locator(".seat.far .player.o .clock")).toHaveText("11:00");
  await expect(page.locator(".seat.near .player.x .clock")).toHaveAttribute("data-running");
  await button(page, "Take back").click();
  await expect(page.locator(".seat.near .player.o .clock")).toHaveText("10:00");
  await choice(page, "Black").click();
  await resign(page);
  await button(page, "Rematch").click();
  await expect(status(page)).toContainText("Place the opening");
  await expect(page.locator(".seat.far .score")).toHaveText("1");

  await startGame(page, {
    variant: "classic",
    moves: [0, 3, 1, 4],
    opponent: "bot",
    side: "x",
  });
  await expect(page.locator(".terms")).toContainText("From a position");
  await expect(button(page, "Take back")).toHaveAttribute("aria-disabled");
  await play(page, 2);
  await expect(status(page)).toContainText("You win");
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("beaten");
});

test("two people at one device keep their numbers when they change sides", async ({
  peer,
  visitor,
}) => {
  const host = await peer();
  const room = await host.create({ variant: "swap2", opponent: "self", moves: THREE });
  const page = await visitor(`r/${room}`, { as: host, ...PHONE });
  await expect(status(page)).toContainText("Player 2 chooses a side");
  await choice(page, "Black").tap();
  await expect(page.locator(".player.x")).toContainText("Player 2");
  await expect(status(page)).toContainText("White to move");
});

test("a tap on a forbidden point says why", async ({ friendGame }) => {
  const moves = [110, 0, 111, 2, 97, 4, 82, 6];
  const { page } = await friendGame({ variant: "renju", moves });
  await cell(page, 112).click();
  await expect(toast(page)).toContainText(
    "h8 is forbidden to Black: it would make two open threes",
  );
  await expect(stones(page)).toHaveCount(moves.length);
});
