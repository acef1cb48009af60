// The client's layers, and the check that imports keep to them.

import { posix } from "node:path";
import { parse } from "acorn";
import { simple } from "acorn-walk";

/**
 * From the bottom up. A file imports from its own folder and from lower rows, so folders in one
 * row cannot import each other. Each page counts as a folder of its own.
 */
const LAYERS = [
  ["core", "boot.js", "sw.js"],
  ["i18n", "engine"],
  ["ui"],
  ["board", "local", "router"],
  ["parts"],
  ["room", "shell"],
  ["pages/*"],
  ["routes.js"],
  ["main.js"],
];

/** The ways to the server that a room must not take, since it is given a transport. */
const PAST_THE_TRANSPORT = ["core/connection.js", "core/http.js", "core/socket.js"];
const ROOM_FOLDERS = ["room", "pages/room"];

/** In a comment: `@import … from "path"`, or the type `import("path")`. */
const TYPE_IMPORT = /(?:@import\s[^"']*?\bfrom[\s*]*|\bimport\([\s*]*)["']([^"']+)["']/g;

/**
 * @param {Map<string, string>} sources Every module's text, by its path under `assets/`.
 * @returns {string[]} What is wrong, one sentence each.
 */
export function layerViolations(sources) {
  const violations = [];
  const graph = new Map();
  for (const [path, source] of sources) {
    if (layerOf(path) < 0) violations.push(`${path} is in no layer`);
    const targets = new Set();
    for (const { specifier, kind } of importsIn(source)) {
      if (kind === "type" && specifier === "protocol") continue;
      const target = resolve(path, specifier);
      if (sources.has(target)) targets.add(target);
      else violations.push(`${path} imports ${specifier ?? "a computed path"}, which is unknown`);
    }
    graph.set(path, targets);
    for (const target of targets) {
      const reason = whyForbidden(path, target);
      if (reason) violations.push(`${path} imports ${target}, ${reason}`);
    }
  }
  return [...violations, ...cyclesIn(graph).map((cycle) => `a cycle: ${cycle.join(" > ")}`)];
}

/**
 * @param {string} source
 * @returns {{ specifier: string | null, kind: "static" | "dynamic" | "type" }[]} Re-exports count
 *   as static. The specifier is null where it is computed.
 */
export function importsIn(source) {
  const imports = [];
  const onComment = (isBlock, text) => {
    if (!isBlock || !text.startsWith("*")) return;
    for (const [, specifier] of text.matchAll(TYPE_IMPORT))
      imports.push({ specifier, kind: "type" });
  };
  const collect = (kind) => (node) => {
    if (node.source) imports.push({ specifier: node.source.value ?? null, kind });
  };
  simple(parse(source, { ecmaVersion: "latest", sourceType: "module", onComment }), {
    ImportDeclaration: collect("static"),
    ExportNamedDeclaration: collect("static"),
    ExportAllDeclaration: collect("static"),
    ImportExpression: collect("dynamic"),
  });
  return imports;
}

/** The path that `specifier` names from the file at `path`; null unless it is relative. */
export function resolve(path, specifier) {
  return specifier?.startsWith(".") ? posix.join(posix.dirname(path), specifier) : null;
}

/** As in `core` or `pages/home`. A file at the top is a folder by itself. */
function folderOf(path) {
  return /^pages\/[^/]+(?=\/)|^[^/]+/.exec(path)[0];
}

function layerOf(path) {
  const name = folderOf(path).replace(/\/.+/, "/*");
  return LAYERS.findIndex((folders) => folders.includes(name));
}

function whyForbidden(path, target) {
  if (folderOf(path) === folderOf(target)) return null;
  if ([path, target].every((each) => each.startsWith("pages/"))) return "which is another page's";
  if (layerOf(target) >= layerOf(path)) return "which is not in a lower layer";
  if (ROOM_FOLDERS.includes(folderOf(path)) && PAST_THE_TRANSPORT.includes(target))
    return "instead of using its transport";
  return null;
}

/** At least one cycle from every group of files that reach each other. */
function cyclesIn(graph) {
  const cycles = [];
  const seen = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    if (seen.has(path)) return;
    seen.add(path);
    for (const target of graph.get(path)) visit(target, [...trail, path]);
  };
  for (const path of graph.keys()) visit(path, []);
  return cycles;
}
