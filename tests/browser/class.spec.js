// A small lesson. `npm run test:class` has a whole class, and the host's other controls.

import { runClass } from "./support/class.js";
import { button, expect, test } from "./support/fixtures.js";

test("a class of four goes from the QR code to the podium", async ({ server, visitor }) => {
  const leave = async (page) => {
    await button(page, "Leave the group").click();
    await page.getByRole("dialog").getByRole("button", { name: "Leave the group" }).click();
    await expect(page.getByLabel("Your name")).toBeVisible();
  };
  await runClass({ server, visitor }, { pupils: 4, rounds: 2, games: 1, leave });
});
