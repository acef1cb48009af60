// Checks on the client's source that need no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { LANGUAGES } from "../assets/i18n/i18n.js";
import { ROUTES } from "../assets/routes.js";
import { PATHS as MORE_ICONS } from "../assets/ui/more-icons.js";
import { importsIn, layerViolations, resolve } from "./layers.js";
import { DECLARATIONS, declarations } from "./types.js";

const ASSETS = new URL("../assets/", import.meta.url);
const read = (path) => readFileSync(new URL(path, ASSETS), "utf8");
const MODULES = readdirSync(ASSETS, { recursive: true }).filter((path) => path.endsWith(".js"));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const allText = async ({ load, loadPages }) => ({
  ...(await load()).messages,
  ...(await loadPages()).messages,
});
const english = await allText(LANGUAGES.en);

test("the generated types are those of protocol/schema.json", async () => {
  const fresh = await declarations();
  assert.ok(readFileSync(DECLARATIONS, "utf8") === fresh, "stale: run `npm run types`");
});

for (const [code, files] of Object.entries(LANGUAGES).filter(([code]) => code !== "en")) {
  test(`${code}.js has the keys and placeholders of en.js`, async () => {
    const messages = await allText(files);
    const outline = (language) =>
      Object.entries(language)
        .map(([key, text]) =>
          [key, ...new Set(matches(JSON.stringify(text), /\{(\w+)\}/g).sort())].join(" "),
        )
        .sort();
    assert.deepEqual(outline(messages), outline(english));
  });
}

test("every key in en.js is used", () => {
  const source = MODULES.filter((path) => !(posix.basename(path, ".js").split("-")[0] in LANGUAGES))
    .map(read)
    .join();
  // A key may be put together, as in `reason.${reason}`.
  const prefixes = matches(source, /`([\w.]+\.)\$\{/g);
  const used = (key) =>
    source.includes(`"${key}"`) || prefixes.some((prefix) => key.startsWith(prefix));
  assert.deepEqual(
    Object.keys(english).filter((key) => !used(key)),
    [],
  );
});

test("imports keep to the layers", () => {
  assert.deepEqual(layerViolations(new Map(MODULES.map((path) => [path, read(path)]))), []);
});

/** The modules that loading `entries` fetches, themselves included. */
function importedBy(...entries) {
  const needed = new Set(entries);
  for (const path of needed) {
    for (const { specifier, kind } of importsIn(read(path))) {
      if (kind === "static") needed.add(resolve(path, specifier));
    }
  }
  return [...needed].sort();
}

test("the home page and the room preload exactly the modules that they import", () => {
  const home = [
    "main.js",
    ...matches(read("index.html"), /rel="modulepreload" href="\{version\}([^"]+)"/g),
  ];
  assert.deepEqual(home.toSorted(), importedBy("main.js", "pages/home/page.js"));
  const room = [...home, "pages/room/page.js", ...ROUTES["r/*"].modules];
  assert.deepEqual(room.toSorted(), importedBy(...home, "pages/room/page.js"));
});

test("the home page uses no text that loads only with the other pages", async () => {
  const source = importedBy("main.js", "pages/home/page.js").map(read).join();
  const prefixes = matches(source, /`([\w.]+\.)\$\{/g);
  const used = (key) =>
    source.includes(`"${key}"`) || prefixes.some((prefix) => key.startsWith(prefix));
  const { messages } = await LANGUAGES.en.loadPages();
  assert.deepEqual(Object.keys(messages).filter(used), []);
});

test("the home page uses no icon that loads only with the other pages", () => {
  const source = importedBy("main.js", "pages/home/page.js").map(read).join();
  assert.deepEqual(
    Object.keys(MORE_ICONS).filter((name) => source.includes(`"${name}"`)),
    [],
  );
});
