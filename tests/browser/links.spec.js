// A link opens what was meant, and a chat app previews it in its sender's language.

import { button, expect, link, test } from "./support/fixtures.js";

test("an invitation and a group open whatever is stuck to their links", async ({
  peer,
  server,
  visitor,
}) => {
  const room = await (await peer({ name: "Ada" })).create();
  const page = await visitor(null);
  const links = [
    [`r/${room}).`, `r/${room}`, "Ada invites you to play"],
    [`R/${room.toUpperCase()}`, `r/${room}`, "Ada invites you to play"],
    [`/r/${room}/，快来`, `r/${room}`, "Ada invites you to play"],
    ["g/Class%207B", "g/class-7b", "Group class-7b"],
    ["Groups.", "groups", "Classes and clubs"],
  ];
  for (const [written, meant, heading] of links) {
    expect((await page.goto(server.url + written)).status(), written).toBe(200);
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
    expect(page.url()).toBe(server.url + meant);
  }
  await page.goto("leaderboard?variant=gomoku).");
  await expect(link(page, /^Gomoku$/)).toHaveAttribute("aria-current", "page");
});

test("a wrong address gets the client's own page, and a program still gets JSON", async ({
  server,
  visitor,
}) => {
  const page = await visitor(null, { locale: "zh-CN" });
  expect((await page.goto("setings/more")).status()).toBe(404);
  await expect(page.locator("h1")).toHaveText(/^\p{Script=Han}+$/u);
  await page.locator("main a").click();
  await expect(page.locator(".quiet-lobby")).toBeVisible();
  expect((await (await fetch(`${server.url}setings`)).json()).code).toBe("not_found");
  expect((await (await page.goto("api/nothing")).json()).code).toBe("not_found");
});

test("a Chinese player's invitation has a Chinese preview, and opens in its reader's language", async ({
  peer,
  visitor,
}) => {
  const host = await visitor("", { locale: "zh-CN", as: await peer({ name: "Brave Panda" }) });
  await host.locator(".way").nth(1).click();
  await expect(host.locator(".link-box input")).toHaveValue(/\?lang=zh$/);
  const shared = await host.locator(".link-box input").inputValue();
  const preview = async (url, headers) =>
    /"og:title" content="(.*)"/.exec(await (await fetch(url, { headers })).text())[1];
  expect(await preview(`${shared}。`)).toBe("勇敢的熊猫 邀请你下井字棋");
  expect(await preview(host.url(), { "accept-language": "zh-CN,zh" })).toContain("邀请你");
  expect(await preview(`${host.url()}).`)).toBe("Brave Panda invites you to tic-tac-toe");
  await expect(button(await visitor(shared), "Play")).toBeVisible();
});
