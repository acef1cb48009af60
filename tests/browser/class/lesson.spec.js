// A whole class in real pages, and the projector at the largest sizes.

import { runClass } from "../support/class.js";
import { button, expect, expectAccessible, test } from "../support/fixtures.js";
import { playOut } from "../support/peer.js";

const SCREENS = [
  [1024, 768],
  [1280, 720],
  [1920, 1080],
];

test("a class of 31 goes from the QR code to the podium", async ({ server, visitor }) => {
  const leave = (page) => page.close();
  await runClass({ server, visitor }, { pupils: 31, rounds: 5, games: 2, leave });
});

for (const size of [31, 256]) {
  test(`the projector shows every one of ${size} players, in large text`, async ({
    server,
    peer,
    visitor,
  }) => {
    const host = await peer();
    const { group } = await host.send({
      type: "create_group",
      variant: "standard",
      clock: { initial_ms: 3_600_000 },
    });
    const members = [];
    while (members.length < size) {
      members.push(await peer({ name: `Player ${members.length + 1}` }));
      await members.at(-1).send({ type: "join_group", group });
    }
    const page = await visitor(`g/${group}?screen`);
    await expectAllInTurn(page, ".waiting", size);

    await host.send({ type: "start_tournament", group, format: "swiss", rounds: 2, games: 1 });
    // Both move, or the games would be forfeited while the pages turn.
    const { tournament } = await (await fetch(`${server.url}api/groups/${group}`)).json();
    const seat = (player) => members.find(({ id }) => id === player);
    await Promise.all(
      tournament.games.map(({ room, x, o }) =>
        playOut({ room, x: seat(x), o: seat(o) }, [112, 98]),
      ),
    );
    await expect(page.locator(".boards .played").first()).toBeVisible();
    await expectAllInTurn(page, ".standings", size);
    await expectAccessible(page);
  });
}

/** Turns a pane's pages on each size of screen, and finds `count` names that are whole and large. */
async function expectAllInTurn(page, pane, count) {
  const names = page.locator(`${pane} .fitted`);
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const seen = new Set();
    await expect(async () => {
      for (const name of await names.evaluateAll(measure)) {
        expect(name.isWhole, name.text).toBe(true);
        expect(name.size, name.text).toBeGreaterThanOrEqual(0.023 * height);
        seen.add(name.text);
      }
      if (seen.size < count) await button(page, "Next page").evaluateAll(([next]) => next?.click());
      expect(seen.size).toBe(count);
    }).toPass({ intervals: [0], timeout: 60_000 });
  }
}

function measure(names) {
  return names.map((name) => {
    const [own, sheet] = [name, name.closest(".sheet")].map((each) => each.getBoundingClientRect());
    return {
      text: name.textContent,
      size: Number.parseFloat(getComputedStyle(name).fontSize),
      isWhole:
        name.scrollWidth <= name.clientWidth &&
        own.bottom <= sheet.bottom + 1 &&
        own.right <= sheet.right + 1,
    };
  });
}
