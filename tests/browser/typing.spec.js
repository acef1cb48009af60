// What is typed is kept, and read as meant, with a Chinese input method too.

import { button, expect, expectBoard, myName, test, toast } from "./support/fixtures.js";
import { tapWire } from "./support/wire.js";

const nameField = (page) => page.locator(".text-form input").first();

/** Spells `spelling` in `field`, moves among the candidates, and picks `text` with Enter. */
async function compose(field, spelling, text, meanwhile) {
  const devtools = await field.page().context().newCDPSession(field.page());
  await field.focus();
  const end = spelling.length;
  await devtools.send("Input.imeSetComposition", {
    text: spelling,
    selectionStart: end,
    selectionEnd: end,
  });
  await meanwhile?.();
  // While an input method has the keys, the page sees them all under the code 229.
  for (const key of ["ArrowRight", "ArrowLeft", "Enter"])
    await devtools.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key,
      windowsVirtualKeyCode: 229,
    });
  await devtools.send("Input.insertText", { text });
}

test("a name is composed while the connection arrives, and outlasts a change of language", async ({
  peer,
  visitor,
}) => {
  const page = await visitor(null, { as: await peer({ name: "Ada" }) });
  const wire = await tapWire(page);
  wire.refusing = true;
  await page.goto("me");
  await compose(nameField(page), "xiao'ming", "小明", async () => {
    wire.refusing = false;
    await expect(myName(page)).toHaveText("Ada");
  });
  await expect(nameField(page)).toHaveValue("小明");
  expect(wire.sent.filter(({ type }) => type === "rename")).toEqual([]);
  await button(page, "中文").click();
  await expect(page.locator("h1")).toHaveText("设置");
  await expect(nameField(page)).toHaveValue("小明");
  await nameField(page).press("Enter");
  await expect(myName(page)).toHaveText("小明");
});

test("a random name clears the refusal of a typed one", async ({ peer, visitor }) => {
  const page = await visitor("me", { as: await peer({ name: "Ada" }) });
  await nameField(page).fill(" ");
  await button(page, "Save").click();
  await expect(page.getByText("A name is 1 to 32")).toBeVisible();
  await button(page, "Pick a random name").click();
  await expect(nameField(page)).toHaveValue(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
  await expect(page.getByText("A name is 1 to 32")).toHaveCount(0);
});

test("a group's code, a private link and a game are read from an input method", async ({
  peer,
  visitor,
}) => {
  const ada = await peer({ name: "Ada" });
  const page = await visitor("groups", { as: ada });
  await compose(page.getByLabel("Group code"), "qi'ban", "七班\u3000２");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Group 七班-2" })).toBeVisible();

  await page.goto("me");
  await compose(page.getByLabel("Or paste a link"), "token", `＃ｔｏｋｅｎ＝${ada.token}。`);
  await page.keyboard.press("Enter");
  await expect(toast(page)).toHaveText("You are playing as Ada.");

  await page.goto("analysis?moves=0,1");
  await page.getByRole("button", { name: "Open" }).click();
  await compose(page.getByRole("textbox"), "b2", "ｂ２，ａ３、ｃ１");
  await expectBoard(page, "xo.......");
  await page.keyboard.press("Enter");
  await expectBoard(page, "o...x...x");
});
