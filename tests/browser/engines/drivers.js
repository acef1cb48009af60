// The system's own Firefox and WebKit, which Playwright cannot drive: it needs patched builds.
// Each driver has `goto(url)`, `evaluate(expression)`, `act(actions)` and `close()`.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import WebSocket from "ws";

/** Over WebDriver BiDi, which Firefox speaks itself. */
export async function startFirefox() {
  const home = mkdtempSync(join(tmpdir(), "noughts-firefox-"));
  // Under automation Firefox drops the delay after a failed WebSocket, which people do meet.
  const preferences = [
    'user_pref("network.websocket.delay-failed-reconnects", true);',
    'user_pref("network.proxy.type", 0);',
  ];
  writeFileSync(join(home, "user.js"), preferences.join("\n"));
  const flags = ["--headless", "--profile", home, "--remote-debugging-port", "0"];
  const { child, stop } = await launch(process.env.FIREFOX ?? "firefox-esr", flags, home);
  const socket = new WebSocket(`${await announcedAddress(child)}/session`);
  await once(socket, "open");

  const replies = new EventEmitter();
  socket.on("message", (data) => replies.emit(String(JSON.parse(data).id), JSON.parse(data)));
  let lastId = 0;
  async function send(method, params) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [reply] = await once(replies, String(lastId));
    if (reply.type === "error") throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "interactive" }),
    async evaluate(expression) {
      const script = { expression, target: { context }, awaitPromise: true };
      return (await send("script.evaluate", script)).result?.value;
    },
    act: (actions) => send("input.performActions", { context, actions }),
    close() {
      socket.terminate();
      return stop();
    },
  };
}

/** Over WebDriver, in a window on a display of its own. */
export async function startWebKit() {
  const home = mkdtempSync(join(tmpdir(), "noughts-webkit-"));
  const port = await freePort();
  const { stop } = await launch("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], home);
  async function send(path, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, options)).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect(() => send("status")).toPass({ timeout: 30_000 });
  const { sessionId } = await send("session", { capabilities: {} });
  const command = (path, body) => send(`session/${sessionId}/${path}`, body);
  return {
    goto: (url) => command("url", { url }),
    evaluate: (expression) => command("execute/sync", { script: `return ${expression}`, args: [] }),
    act: (actions) => command("actions", { actions }),
    close: stop,
  };
}

/** Starts a program in a process group of its own, so that its children can be ended with it. */
async function launch(program, flags, home) {
  const env = { ...process.env, HOME: home, LANG: "en_GB.UTF-8" };
  const child = spawn(program, flags, { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  await once(child, "spawn");
  child.stderr.resume();
  async function stop() {
    process.kill(-child.pid);
    await once(child, "exit");
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
  return { child, stop };
}

async function announcedAddress({ stderr }) {
  for await (const line of createInterface(stderr)) {
    const [address] = /ws:\/\/\S+/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error("Firefox stopped before it listened.");
}

/** WebKit's driver cannot say which port it took, so it cannot be given port 0. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
