// The room page over a transport other than the server's.

import { button, expect, expectBoard, play, resign, test } from "./support/fixtures.js";

test("the room page asks its transport for everything, and the server for nothing", async ({
  peer,
  visitor,
}) => {
  // Real states, under an id that the server does not know.
  const player = await peer();
  const room = await player.create({ opponent: "bot", level: "easy" });
  const stateAt = async (ply) => ({
    ...(await player.state(room, ({ moves }) => moves.length === ply)),
    room: "local",
  });
  const start = await stateAt(0);
  await player.move(room, 0, 4);
  const answered = await stateAt(2);

  const page = await visitor(null, { as: player });
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  page.on(
    "request",
    (request) => /api\/(?!tokens|players)/.test(request.url()) && sent.push(request.url()),
  );
  await page.goto("groups");
  await expect(page.locator("nav")).toContainText(player.name);
  await page.evaluate(
    async ([start, answered]) => {
      let listener;
      window.requests = [];
      const transport = {
        follow(_room, given) {
          listener = given;
          listener.onConnected();
          listener.onState(start);
        },
        onReaction() {},
        async request(request) {
          window.requests.push(request);
          if (request.type === "move") listener.onState(answered);
          return { type: "ok" };
        },
        isConnected: () => true,
      };
      const { mount } = await import(
        new URL("pages/room/page.js", document.querySelector("[type=module]").src)
      );
      const { signal } = new AbortController();
      const visit = { name: "local", query: new URLSearchParams(), signal };
      mount(document.querySelector("main"), visit, transport);
    },
    [start, answered],
  );

  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveCount(1);
  await play(page, 4);
  await expectBoard(page, answered.board);
  await button(page, "Take back").click();
  await resign(page);
  await expect
    .poll(() => page.evaluate(() => window.requests))
    .toEqual([
      { type: "move", room: "local", cell: 4, ply: 0, takebacks: 0 },
      { type: "offer", room: "local", what: "takeback" },
      { type: "resign", room: "local" },
    ]);
  expect(sent.filter((text) => !text.includes('"type":"ping"'))).toEqual([
    expect.stringContaining('"type":"hello"'),
  ]);
});
