// What the ordinary suite has no time for: a long table, and rounds that start by themselves.

import { button, expect, expectAccessible, link, PHONE, test } from "../support/fixtures.js";
import { X_WINS } from "../support/games.js";
import { playOut, quickMatch } from "../support/peer.js";

test("a member far down the table of free play sees their own row", async ({ peer, visitor }) => {
  const { group } = await (await peer()).send({ type: "create_group" });
  let game;
  for (let pair = 0; pair < 12; pair++) {
    game = await quickMatch(await peer(), await peer(), { group });
    await playOut(game, X_WINS);
  }
  const again = await quickMatch(game.x, game.o, { group });
  await playOut(again, [0, 1]);
  await game.o.send({ type: "resign", room: again.room });

  const page = await visitor(`g/${group}`, { as: game.o, ...PHONE });
  const row = page.locator("tr[aria-current]");
  await expect(row).toHaveText(`24${game.o.name}You00225`);
  await expect(row).toBeInViewport();
  await expectAccessible(page);
});

test("a host runs automatic rounds from the projector, with generated names", async ({
  server,
  peer,
  visitor,
}) => {
  const host = await peer();
  const { group } = await host.send({ type: "create_group" });
  for (const number of [1, 2, 3, 4])
    await (await peer({ name: `Rude ${number}` })).send({ type: "join_group", group });
  const page = await visitor(`g/${group}`, { as: host });
  await page.getByLabel("Generated names only").check();
  await link(page, "Projector view").click();
  await button(page, "Start a tournament").click();
  await page.getByLabel("Games in each pairing").selectOption("One");
  await page.getByLabel("Start rounds automatically").check();
  await page.getByLabel("Pause between rounds").selectOption("5 s");
  await button(page, "Start round 1").click();

  for (const round of [1, 2]) {
    await expect(page.locator("h1")).toHaveText(`Round ${round} of 2`);
    await expect(page.locator(".boards .mini")).toHaveCount(2);
    await expect(page.locator(".screen")).not.toContainText("Rude");
    const route = `${server.url}api/groups/${group}?round=${round}`;
    const { tournament } = await (await fetch(route)).json();
    for (const { room, x } of tournament.games)
      await host.send({ type: "end_game", group, room, winner: x });
    if (round === 1) await expect(page.locator(".screen-head")).toContainText(/Round 2 in \d s/);
  }
  await expect(page.locator('.podium [data-place="1"]')).toContainText("2 points");
  await expectAccessible(page);
});
