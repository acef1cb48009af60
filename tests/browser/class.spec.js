// Groups with a host: a small lesson, and the host's say over the group.

import { runClass } from "./support/class.js";
import { button, expect, expectAccessible, link, PHONE, status, test } from "./support/fixtures.js";

test("a class of four goes from the QR code to the podium", async ({ server, visitor }) => {
  const leave = async (page) => {
    await button(page, "Leave the group").click();
    await page.getByRole("dialog").getByRole("button", { name: "Leave the group" }).click();
    await expect(page.getByLabel("Your name")).toBeVisible();
  };
  await runClass({ server, visitor }, { pupils: 4, rounds: 2, games: 1, leave });
});

test("a host renames, removes, locks, ends a game and starts afresh, on any device", async ({
  peer,
  visitor,
}) => {
  const [host, ada, rude] = [
    await peer(),
    await peer({ name: "Ada" }),
    await peer({ name: "<b>Rude</b>" }),
  ];
  const { group } = await host.send({ type: "create_group" });
  for (const member of [ada, rude]) await member.send({ type: "join_group", group });
  const teacher = await visitor("groups", { as: host });
  await link(teacher, `${group} You host it`).click();
  const pupil = await visitor(`g/${group}`, { as: rude, ...PHONE, locale: "zh-CN" });
  const dialog = teacher.getByRole("dialog");

  await button(teacher, "Manage: <b>Rude</b>").press("Enter");
  await teacher.keyboard.type("Bo\n");
  await expect(pupil.locator(".my-place")).toContainText("名字是Bo");
  await expect(pupil.locator(".host-controls, .roster button")).toHaveCount(0);
  await teacher.getByRole("combobox", { name: "Game" }).selectOption("Renju");
  await expect(pupil.locator(".group-entry")).toContainText("连珠");

  await button(teacher, "Start a tournament").click();
  await dialog.getByLabel("Format").selectOption("Round robin");
  await dialog.getByLabel("Games in each pairing").selectOption("One");
  await button(teacher, "Start round 1").click();
  await expect(pupil.locator(".terms")).toContainText("第 1 轮");
  await expect(button(pupil, "悔棋")).toHaveCount(0);
  await expectAccessible(teacher);
  await button(teacher, /^End game/).click();
  await button(teacher, "Bo wins").click();
  await expect(status(pupil)).toContainText("主持人裁定");
  await expect(pupil.locator(".podium")).toHaveText("Bo11 分");

  await button(teacher, "Manage: Bo").click();
  await button(teacher, "Remove from the group").click();
  await expect(pupil.getByText("已把你移出")).toBeVisible();
  await teacher.getByLabel("Lock:").check();
  await button(teacher, /^Let back in/).click();
  await expect(pupil.getByText("已锁定小组")).toBeVisible();

  await button(teacher, "Start afresh").click();
  await dialog.getByRole("button", { name: "Start afresh" }).click();
  await expect(teacher.getByText("Nobody has joined yet")).toBeVisible();
  await expect(teacher.locator(".standings")).toHaveCount(0);
  await expect(pupil.getByLabel("你的名字")).toBeVisible();
  await link(teacher, /^Tournament 1/).click();
  await teacher.getByText("Round 1 of 1").click();
  await expect(teacher.locator(".round-games")).toContainText("Ada");
});
