// How the client reaches a browser: its weight, its origin, installing and upgrading.

import { once } from "node:events";
import { createServer } from "node:http";
import { button, cell, expect, link, play, status, test } from "./support/fixtures.js";

test("the home page is under 60 KB compressed, and a second visit only revalidates", async ({
  visitor,
}) => {
  const downloads = (page) =>
    page.evaluate(() =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter(({ name }) => !name.includes("/api/"))
        .map(({ name, encodedBodySize, transferSize }) => ({
          name,
          encodedBodySize,
          transferSize,
        })),
    );
  for (const locale of ["en-GB", "zh-CN"]) {
    const page = await visitor("", { locale });
    await expect(page.locator(".quiet-lobby")).toBeVisible();
    const first = await downloads(page);
    const bytes = first.reduce((sum, file) => sum + file.encodedBodySize, 0);
    console.log(`home page, ${locale}: ${bytes} bytes in ${first.length} files`);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(60_000);
    expect(first.filter(({ name }) => /\/(room\/|pages\/(?!home\/))/.test(name))).toEqual([]);

    await page.reload();
    await expect(page.locator(".quiet-lobby")).toBeVisible();
    // Browsers report a 304 as 300 bytes, and a copy used without asking as none.
    const script = (await downloads(page)).find(({ name }) => name.endsWith("main.js"));
    expect(script.transferSize).toBe(300);
  }
});

test("the policy stops an inline script", async ({ browser, server }) => {
  const page = await browser.newPage();
  await page.goto(server.url);
  const ran = await page.evaluate(() => {
    document.head.append(
      Object.assign(document.createElement("script"), { text: "window.ran = true" }),
    );
    return window.ran === true;
  });
  expect(ran).toBe(false);
  await page.close();
});

test("back, forward and reload work on every page in the navigation", async ({ visitor }) => {
  const page = await visitor();
  const links = page.getByRole("navigation").first().getByRole("link");
  await expect(page.locator(".quiet-lobby")).toBeVisible();
  const headings = [];
  for (const each of await links.all()) {
    await each.click();
    await expect(each).toHaveAttribute("aria-current", "page");
    headings.push(await page.locator("h1").textContent());
  }
  expect(new Set(headings).size).toBe(headings.length);
  for (const heading of headings.toReversed().slice(1)) {
    expect((await page.reload()).status()).toBe(200);
    await page.goBack();
    await expect(page.locator("h1")).toHaveText(heading);
  }
  await page.goForward();
  await expect(page.locator("h1")).toHaveText(headings[1]);
});

test("everything works on a plain-HTTP origin that is not localhost", async ({
  server,
  visitor,
}) => {
  const baseURL = server.url.replace("127.0.0.1", "noughts.test");
  const host = await visitor("", { baseURL, serviceWorkers: "allow" });
  expect(await host.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([
    false,
    false,
  ]);
  await button(host, /Invite a friend/).click();
  await expect(host.getByLabel("Invitation link")).toHaveValue(/^http:\/\/noughts\.test/);
  await expect(host.getByText("only on this computer")).toBeHidden();

  await host.evaluate(() => {
    document.execCommand = () => false;
  });
  await button(host, "Copy link").click();
  await expect(host.getByText("This browser would not copy")).toBeVisible();
  await expect(button(host, "Copied")).toHaveCount(0);
  await host.evaluate(() => delete document.execCommand);
  await button(host, "Copy link").click();
  await expect(button(host, "Copied")).toBeVisible();
  await button(host, "QR code").click();
  await expect(host.locator(".qr path")).toBeVisible();
  await button(host, "Close").click();

  const guest = await visitor(host.url(), { baseURL });
  await button(guest, "Play").click();
  await expect(status(guest)).toContainText(/Your turn|to move/);
  const first = (await status(guest).textContent()).includes("Your turn") ? guest : host;
  await play(first, 4);
  for (const page of [host, guest]) await expect(cell(page, 4)).toHaveAttribute("data-mark", "x");
});

test("an invitation made on localhost uses the address that others can reach, and the share sheet", async ({
  visitor,
}) => {
  const page = await visitor(null);
  await page.route(/api\/server$/, (route) =>
    route.fulfill({ json: { invite_url: "http://noughts.test:8080/" } }),
  );
  await page.addInitScript(() => {
    navigator.share = async ({ url }) => Object.assign(window, { shared: url });
  });
  await page.goto("./");
  await button(page, /Invite a friend/).click();
  await button(page.locator(".invitation"), "Share").click();
  expect(await page.evaluate(() => window.shared)).toMatch(/^http:\/\/noughts\.test:8080\/r\/\w+$/);
  await expect(page.getByText("only on this computer")).toBeHidden();
});

test.describe("under a base path", () => {
  test.use({ flags: "--base-path /games/" });

  test("assets, the socket, links and the installed app all keep the prefix", async ({
    server,
    visitor,
  }) => {
    const page = await visitor("", { serviceWorkers: "allow" });
    await button(page, /Invite a friend/).click();
    await expect(page.getByLabel("Invitation link")).toHaveValue(
      new RegExp(`^${server.url}r/\\w+$`),
    );
    await page.reload();
    await link(page, "My games").click();
    await expect(page.locator(".outcome")).toHaveText("Waiting");
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(
      server.url,
    );

    const devtools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    expect((await devtools.send("Page.getAppManifest")).manifest.startUrl).toBe(server.url);
  });
});

/** Passes pages and files on from `server`, and can pretend that it was upgraded or unplugged. */
async function startRelay(server) {
  const relay = createServer(async (request, response) => {
    if (relay.unplugged) return request.destroy();
    const answer = await fetch(new URL(request.url, server.url));
    const addition = request.url === "/main.js" ? `window.release = ${relay.release};` : "";
    response.writeHead(answer.status, {
      "content-type": answer.headers.get("content-type"),
      "cache-control": "no-cache",
    });
    response.end(Buffer.concat([Buffer.from(await answer.arrayBuffer()), Buffer.from(addition)]));
  });
  relay.on("upgrade", (request) => request.destroy());
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return Object.assign(relay.unref(), {
    release: 1,
    url: `http://127.0.0.1:${relay.address().port}/`,
  });
}

test("the app opens offline to an honest message, and runs an upgrade on its first load", async ({
  server,
  visitor,
}) => {
  const relay = await startRelay(server);
  const page = await visitor("", { baseURL: relay.url, serviceWorkers: "allow" });
  const allKept = () =>
    page.evaluate(async () => {
      const files = performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .filter((name) => /\.(js|css)$/.test(name));
      const copies = await Promise.all([location.href, ...files].map((url) => caches.match(url)));
      return copies.every(Boolean);
    });
  await expect.poll(allKept).toBe(true);

  relay.unplugged = true;
  await page.reload();
  await expect(button(page, /Play the bot/)).toBeVisible();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await page.context().setOffline(true);
  await expect(page.getByText("You are offline. Games need a connection.")).toBeVisible();
  await page.goto("r/somewhere");
  await expect(page.getByText("The server can’t be reached.")).toBeVisible();

  await page.context().setOffline(false);
  Object.assign(relay, { unplugged: false, release: 2 });
  await page.goto("./");
  await expect.poll(() => page.evaluate(() => window.release)).toBe(2);
  relay.unplugged = true;
  relay.close();
});
