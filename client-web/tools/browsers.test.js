// The client uses nothing that the oldest supported browsers lack, unless it has a fallback.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { newScripts } from "./new-scripts.js";
import { newStyles } from "./new-styles.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const ASSETS = join(ROOT, "client-web/assets");
const describe = ({ path, line, name, browsers }) =>
  `${relative(ASSETS, path)}:${line}: ${name} is not in ${browsers.join(", ")}`;

test("the scripts run in the oldest browsers", () => {
  const projects = readdirSync(ROOT).filter((name) => /^tsconfig.*\.json$/.test(name));
  assert.deepEqual(newScripts(projects.map((name) => join(ROOT, name))).map(describe), []);
});

test("the styles work in the oldest browsers", () => {
  const found = readdirSync(ASSETS, { recursive: true })
    .filter((path) => path.endsWith(".css"))
    .map((path) => join(ASSETS, path))
    .flatMap((path) => newStyles(readFileSync(path, "utf8")).map((use) => ({ path, ...use })));
  assert.deepEqual(found.map(describe), []);
});

test("a newer script is caught, and one with a fallback is not", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "noughts-check-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const compilerOptions = { checkJs: true, lib: ["esnext", "dom"], types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const page = `
    AbortSignal.timeout(1); [1].findLast(Boolean); "a".at(0); structuredClone(1); /(?<=a)b/;
    new URLSearchParams().size; crypto.randomUUID(); navigator.setAppBadge(1); new Notification("");
    class A { static {} #a; has(b) { return #a in b; } }
    [1].at(0); ({ timeout: 1 }).timeout; navigator.vibrate?.(1); "share" in navigator && navigator.share();`;
  writeFileSync(join(folder, "page.js"), page);
  writeFileSync(join(folder, "worker.js"), "[1].at(0);");
  const names = newScripts([join(folder, "tsconfig.json")]).map(({ name }) => name);
  assert.deepEqual(names.sort(), [
    "#field in",
    "AbortSignal.timeout",
    "Array.at",
    "Array.findLast",
    "Crypto.randomUUID",
    "Notification",
    "String.at",
    "URLSearchParams.size",
    "a lookbehind",
    "a static block",
    "setAppBadge",
    "structuredClone",
  ]);
});

test("a newer style is caught, and one with a fallback is not", () => {
  const names = (source) => newStyles(source).map(({ name }) => name);
  const newer = {
    "a { height: 1svh }": "svh",
    "a { --size: calc(1cqw + 1px) }": "cqw",
    "a { fill: color-mix(in srgb, red, blue) }": "color-mix()",
    "a:has(b) { top: 0 }": ":has",
    "a { translate: 1px }": "translate",
    "a { overflow: clip }": "clip",
    "a { user-select: none }": "user-select",
    "a { b { top: 0 } }": "a nested rule",
    "a { & b { top: 0 } }": "a nested rule",
    "@layer a;": "@layer",
    "@media (width > 1px) { a { top: 0 } }": "a range in a media query",
  };
  for (const [source, name] of Object.entries(newer)) {
    assert.deepEqual(names(source), [name], source);
    assert.deepEqual(names(`@supports (top: 0) { ${source} }`), [], source);
  }
  assert.deepEqual(names("a { user-select: none; -webkit-user-select: none }"), []);
});
