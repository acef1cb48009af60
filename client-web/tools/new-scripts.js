// Finds JavaScript that the oldest browsers lack. The type checker says which `at` or `timeout` is
// the browser's. A use has its fallback if `?.` follows it, or if its file tests `"name" in …`.

import { readFileSync } from "node:fs";
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { API } from "typescript/sync";
import { data, lacking } from "./browsers.js";

/** What `boot.js` adds to a page, though not to a worker. */
const POLYFILLED = ["Array.at", "Object.hasOwn", "HTMLElement.inert"];
const IS_WORKER = /(^|\/)(sw|.*worker)\.js$/;

const { builtins, classes, regular_expressions: patterns } = data.javascript;
const OWNERS = { ...data.api, ...builtins.Intl, ...builtins, ...data.webassembly.api };

/**
 * @param {string[]} projects The paths of `tsconfig.json` files.
 * @returns {{ path: string, line: number, name: string, browsers: string[] }[]}
 */
export function newScripts(projects) {
  const compiler = new API();
  try {
    const snapshot = compiler.createSnapshot({ openProjects: projects });
    return snapshot.getProjects().flatMap(({ program, checker }) =>
      program
        .getSourceFileNames()
        .filter((path) => path.endsWith(".js"))
        .flatMap((path) => newInFile(path, checker)),
    );
  } finally {
    compiler.close();
  }
}

function newInFile(path, checker) {
  const source = readFileSync(path, "utf8");
  const { syntax, names } = usesIn(source, path.endsWith("/boot.js") ? 5 : 2022);
  const symbols = checker.getSymbolAtPosition(
    path,
    names.map(({ node }) => node.start),
  );
  const builtIn = names
    .map((use, index) => ({ ...use, symbol: symbols[index] }))
    .filter(({ symbol }) => /\/lib\.[\w.]+\.d\.ts$/.test(symbol?.declarations[0]?.path))
    .filter(({ node }) => !source.includes(`"${node.name}" in `))
    .map(({ node, object, symbol }) => ({ node, ...lookUp(symbol, object) }))
    .filter(({ name }) => IS_WORKER.test(path) || !POLYFILLED.includes(name));
  return [...syntax, ...builtIn]
    .filter(({ browsers }) => browsers.length > 0)
    .map(({ node, name, browsers }) => ({ path, line: node.loc.start.line, name, browsers }));
}

/** Syntax after `ecmaVersion` throws. Of ES2022, the parts that came late are listed. */
function usesIn(source, ecmaVersion) {
  const [syntax, names] = [[], []];
  const note = (node, name, feature) => syntax.push({ node, name, browsers: lacking(feature) });
  const isOptional = (node, parent) => parent.optional && (parent.object ?? parent.callee) === node;
  const sourceType = ecmaVersion > 5 ? "module" : "script";
  ancestor(parse(source, { ecmaVersion, sourceType, locations: true }), {
    StaticBlock: (node) => note(node, "a static block", classes.static.initialization_blocks),
    PrivateIdentifier: (node) => note(node, "#field in", classes.private_class_fields_in),
    Literal(node) {
      if (/\(\?<[=!]/.test(node.regex?.pattern))
        note(node, "a lookbehind", patterns.lookbehind_assertion);
    },
    Identifier: (node, path) => isOptional(node, path.at(-2)) || names.push({ node }),
    MemberExpression(node, path) {
      if (!node.computed && !isOptional(node, path.at(-2)))
        names.push({ node: node.property, object: node.object.name });
    },
  });
  return { syntax, names };
}

/** @param {string} [object] The name before the dot, if it is a plain one. */
function lookUp(symbol, object) {
  const { name } = symbol;
  const parent = symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "");
  const owner = OWNERS[parent] ? parent : object;
  const feature = parent
    ? (OWNERS[owner]?.[`${name}_static`] ?? OWNERS[owner]?.[name])
    : (OWNERS[name] ?? OWNERS.Window[name] ?? data.api[name]);
  if (feature || !parent)
    return { name: parent ? `${owner}.${name}` : name, browsers: lacking(feature) };
  // The types share some members between interfaces, and the data lists them under each.
  const each = Object.values(OWNERS).flatMap((other) =>
    other[name] ? [lacking(other[name])] : [],
  );
  return { name, browsers: each.sort((a, b) => a.length - b.length)[0] ?? [] };
}
