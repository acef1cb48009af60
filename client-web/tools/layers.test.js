// Plants each kind of forbidden import, written in each way, and expects the check to name it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { layerViolations } from "./layers.js";

const check = (files) => layerViolations(new Map(Object.entries(files)));

const WAYS_TO_IMPORT = {
  "a named import": (path) => `import { a } from "${path}";`,
  "an import over several lines": (path) => `import {\n  a,\n  b,\n} from '${path}'`,
  "an import for its effects": (path) => `import "${path}";`,
  "a re-export": (path) => `export { a } from "${path}";`,
  "a re-export of everything": (path) => `export * from "${path}";`,
  "a dynamic import": (path) => `class A { #load = async () => (await import("${path}")).a; }`,
  "a JSDoc @import": (path) => `/** @import { A } from "${path}" */`,
  "a JSDoc @import over several lines": (path) =>
    `/**\n * @import {\n * A } from\n * "${path}"\n */`,
  "a JSDoc import type": (path) => `const a = /** @type {import("${path}").A} */ (1);`,
};

const FORBIDDEN = [
  ["ui/a.js", "router/b.js", "which is not in a lower layer"],
  ["ui/a.js", "board/b.js", "which is not in a lower layer"],
  ["router/a.js", "routes.js", "which is not in a lower layer"],
  ["room/a.js", "shell/b.js", "which is not in a lower layer"],
  ["parts/a.js", "pages/home/b.js", "which is not in a lower layer"],
  ["pages/group/a.js", "pages/groups/b.js", "which is another page's"],
  ["room/a.js", "core/connection.js", "instead of using its transport"],
  ["pages/room/a.js", "core/http.js", "instead of using its transport"],
];

const pathBetween = (from, to) => "../".repeat(from.split("/").length - 1) + to;

for (const [way, write] of Object.entries(WAYS_TO_IMPORT)) {
  test(`${way} is caught going up, sideways or past the transport`, () => {
    for (const [from, to, reason] of FORBIDDEN) {
      const violations = check({ [from]: write(pathBetween(from, to)), [to]: "" });
      assert.deepEqual(violations, [`${from} imports ${to}, ${reason}`]);
    }
  });

  test(`${way} is caught closing a cycle`, () => {
    const files = { "ui/a.js": 'import "./b.js";', "ui/b.js": 'import "./c.js";' };
    assert.deepEqual(check({ ...files, "ui/c.js": write("./a.js") }), [
      "a cycle: ui/a.js > ui/b.js > ui/c.js > ui/a.js",
    ]);
  });

  test(`${way} may go down, or stay in its folder`, () => {
    const files = {
      "pages/me/a.js": `${write("./b.js")}\nimport "../../ui/c.js";`,
      "pages/me/b.js": write("../../ui/c.js"),
      "ui/c.js": "",
    };
    assert.deepEqual(check(files), []);
  });
}

test("a file must be in a layer, and a page in a folder", () => {
  for (const path of ["helpers/a.js", "a.js", "pages/a.js"]) {
    assert.deepEqual(check({ [path]: "" }), [`${path} is in no layer`]);
  }
});

test("an import that cannot be followed is refused", () => {
  for (const [source, named] of [
    ["import(name);", "a computed path"],
    ['import "/main.js";', "/main.js"],
    ['import "./missing.js";', "./missing.js"],
    ['import "protocol";', "protocol"],
  ]) {
    assert.deepEqual(check({ "ui/a.js": source, "main.js": "" }), [
      `ui/a.js imports ${named}, which is unknown`,
    ]);
  }
});

test("strings, plain comments and the protocol's types are not imports", () => {
  const source = `/** @import { State } from "protocol" */
    // import "../main.js";
    export const text = '/** @import { A } from "../main.js" */ import("../main.js")';`;
  assert.deepEqual(check({ "ui/a.js": source, "main.js": "" }), []);
});
