// The oldest supported browsers get a whole game, and older ones a message.

import { alternate, cell, expect, status, test } from "./support/fixtures.js";
import { X_WINS } from "./support/games.js";

test("a game is played without what Chrome 90 lacks", async ({ friendGame }) => {
  const before = async (page) => {
    await page.addInitScript(() => {
      for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
      delete Object.hasOwn;
      delete AbortSignal.timeout;
      delete HTMLElement.prototype.inert;
    });
    // Misspelt, these are as unknown to this browser as they are to that one.
    await page.route(/\.css$/, async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace(/[sd]vh\b|color-mix|:has\b/g, "$&x");
      await route.fulfill({ response, body });
    });
  };
  const game = await friendGame({}, { before });
  expect((await cell(game.page, 0).boundingBox()).width).toBeGreaterThan(100);
  await alternate(game, X_WINS);
  await expect(status(game.page)).toContainText("You win!");
});

test("an older browser is told so, in both languages", async ({ visitor }) => {
  const page = await visitor(null);
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto("./");
  await expect(page.getByText("This browser is too old.")).toBeVisible();
  await expect(page.getByText("浏览器版本太旧")).toBeVisible();
  await expect(page.locator(".header")).toHaveCount(0);
});
