// The main flows in real Firefox and WebKit: `npm run test:engines`.

import { test as base, expect } from "../support/fixtures.js";
import { GOMOKU_X_WINS } from "../support/games.js";
import { startFirefox, startWebKit } from "./drivers.js";
import { Tab } from "./tab.js";

const test = base.extend({
  tab: async ({ server }, use, { project }) => {
    const driver = await (project.name === "firefox" ? startFirefox() : startWebKit());
    await use(new Tab(driver, server.url));
    await driver.close();
  },
});

async function sitDown(tab, host, options) {
  const room = await host.create({ side: "o", ...options });
  await tab.open(`r/${room}).`);
  await tab.click(".invitation button", "Play");
  return room;
}

test("a whole game by invitation, its review, a match, the bot and the search tree", async ({
  tab,
  peer,
}) => {
  const host = await peer({ name: "Ada" });
  const room = await sitDown(tab, host, { variant: "gomoku" });
  for (const [ply, cell] of GOMOKU_X_WINS.entries())
    await (ply % 2 ? host.move(room, ply, cell) : tab.play(cell));
  await tab.sees("You win!");
  await tab.click(".room a", "Analyse");
  await tab.has(".mistake");

  await tab.open("");
  await tab.click(".way", "Quick match");
  await tab.open("groups");
  await tab.sees("Finding an opponent");
  await host.seek();
  await tab.sees("Rated");

  await tab.open("");
  await tab.click('.opening [data-cell="4"]');
  await tab.has('.room [data-mark="o"]');
  await tab.open("learn?moves=4,0,8");
  await tab.sees("Plain minimax");
});

test("a host's tournament on the desk and the projector, the admin page, and a study", async ({
  tab,
  peer,
  server,
}) => {
  await tab.open("groups");
  await tab.click(".text-form button", "Create");
  await tab.sees("You are the host");
  const group = await tab.run(() => location.pathname.split("/").at(-1));
  const members = [await peer({ name: "Ada" }), await peer({ name: "Bo" })];
  for (const member of members) await member.send({ type: "join_group", group });
  await tab.sees("2 here");
  await tab.click(".host-controls button", "Start a tournament");
  await tab.click("dialog button", "Start round 1");
  await tab.click(".cards button", "End game");
  await tab.click("dialog button", "Ada wins");
  await tab.click(".group-entry a", "Projector view");
  await tab.has(".screen .qr path");
  await tab.has(".boards .mini");
  await members[1].send({ type: "leave_group", group });
  await tab.has('.screen .podium [data-place="1"]');

  await members[0].send({ type: "report", player: members[1].id });
  await tab.open(`admin${new URL(await server.adminLink()).hash}`);
  await tab.click(".list-row", "Bo");
  await tab.click(".admin-controls button", "Reset name");
  await tab.click("dialog button", "Reset name");
  await tab.sees("Unlock name");

  await tab.open("analysis?variant=renju&moves=h8,i9,h9&move=1");
  await tab.has(".best-lines li");
  await tab.play(113);
  await tab.has(".variation");
  await tab.has(".graph-curve");
});

test("the player outlasts erased storage, and a game a killed and a frozen server", async ({
  tab,
  peer,
  server,
}) => {
  const room = await sitDown(tab, await peer());
  await tab.play(4);
  await tab.run(() => localStorage.clear());
  await tab.open(`r/${room}`);
  await tab.sees("Resign");

  await tab.open("");
  await tab.click(".way", "Two players");
  await tab.play(4);
  await server.kill();
  await tab.click('[data-cell="0"]');
  await tab.sees("Reconnecting");
  await server.start();
  await tab.has('[data-cell="0"][data-mark]:not([data-pending])');

  server.freeze();
  await tab.click('[data-cell="8"]');
  await tab.sees("Reconnecting");
  server.thaw();
  await tab.has('[data-cell="8"][data-mark]:not([data-pending])');
});

test("the app plays with no server, and is back within seconds of a long outage", async ({
  tab,
  server,
}) => {
  await tab.open("");
  await expect.poll(() => tab.run(() => !!navigator.serviceWorker.controller)).toBe(true);
  await server.kill();
  await tab.open("");
  await tab.click('.opening [data-cell="4"]');
  await tab.has('.room [data-mark="o"]');
  await tab.click(".tool", "Hint");
  await tab.has(".hint");
  await tab.open("leaderboard");
  await tab.sees("That didn’t load");
  // Long enough for Firefox's delay after failed WebSockets to reach its full minute.
  await new Promise((resolve) => setTimeout(resolve, 130_000));
  await server.start();
  await tab.has(".connection:empty", { timeout: 15_000 });
  await tab.sees("Nobody is ranked yet");
});
