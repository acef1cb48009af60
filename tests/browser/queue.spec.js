// A search for an opponent goes on until it ends in a match, and the match wins.

import { button, expect, link, seekBar, test, toast } from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

async function seeker(visitor, before) {
  const page = await visitor(null);
  const prepared = await before?.(page);
  await page.goto("./");
  await button(page, /Quick match/).click();
  await expect(seekBar(page)).toBeVisible();
  return { page, prepared };
}

test("a search survives a reload, and its match is announced", async ({ peer, visitor }) => {
  const { page } = await seeker(visitor);
  await page.reload();
  await expect(seekBar(page)).toBeVisible();
  const { room } = await (await peer({ name: "Bo" })).seek();
  await expect(toast(page)).toHaveText("Your game with Bo has begun.");
  await expect(page).toHaveURL(new RegExp(room));
  await page.goto("./");
  await expect(page.locator(".game-card").first()).toBeVisible();
  await expect(seekBar(page)).toBeHidden();
});

test("a search that the database could not take is made again", async ({ peer, visitor }) => {
  const { page } = await seeker(visitor, async (page) => {
    const wire = await tapWire(page);
    wire.up = (request) => {
      if (request.type !== "seek" || wire.sockets.length > 1) return request;
      wire.latest.toPage({ type: "error", id: request.id, code: "unavailable", message: "" });
    };
  });
  const { room } = await (await peer()).seek();
  await expect(page).toHaveURL(new RegExp(room));
});

test("a search left long ago is not taken up again, and that is said", async ({
  server,
  visitor,
}) => {
  const { page } = await seeker(visitor);
  await page.goto(`${server.url}healthz`);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.goto("./");
  await expect(toast(page)).toContainText("the search for an opponent has ended");
  await expect(seekBar(page)).toBeHidden();
});

test("a hidden tab keeps its place with no timers, and its title calls the player back", async ({
  peer,
  visitor,
}) => {
  const { page } = await seeker(visitor, (page) => page.clock.install());
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 120_000);
  const rival = await peer();
  const { room } = await rival.seek();
  await expect(page.locator(".room [data-cell]")).toHaveCount(9);
  await expect(page).toHaveTitle(/^● /);
  await rival.state(room, ({ players }) => players.x.connected && players.o.connected);
});

test("a match outranks a game with the bot that was asked for as it arrived", async ({
  peer,
  visitor,
}) => {
  const { page, prepared: wire } = await seeker(visitor, tapWire);
  const create = () => wire.sent.find(({ type }) => type === "create");
  wire.up = (request) => request.type !== "create" && request;
  await button(page, "Play the bot meanwhile").click();
  await expect.poll(create).toBeDefined();
  const { room } = await (await peer()).seek();
  await expect(page.locator(".terms")).toContainText("Rated");
  wire.latest.toServer(create());
  await expect.poll(() => wire.sent.some(({ type }) => type === "leave")).toBe(true);
  expect(wire.sent.filter(({ type }) => type === "leave")).not.toContainEqual(
    expect.objectContaining({ room }),
  );
  await expect(page).toHaveURL(new RegExp(room));
});

test("a match that is still opening outranks whatever is tapped meanwhile", async ({
  peer,
  visitor,
}) => {
  let arrive;
  const slow = new Promise((resolve) => {
    arrive = resolve;
  });
  const { page, prepared: wire } = await seeker(visitor, async (page) => {
    await page.clock.install();
    await page.route(/room\/page\.js$/, (route) => slow.then(() => route.continue()));
    return tapWire(page);
  });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  const { room } = await (await peer()).seek();
  await expect(page).toHaveURL(new RegExp(room));
  // By key: a control that has just moved ignores the pointer for as long as the clock is paused.
  await button(page, /Two players/).press("Enter");
  await link(page, "Groups").click();
  arrive();
  await expect(page.locator(".terms")).toContainText("Rated");
  await expect(page).toHaveURL(new RegExp(room));
  expect(wire.sent.filter(({ type }) => type === "create")).toEqual([]);
});
