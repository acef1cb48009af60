// Turns protocol/schema.json into the client's type declarations. Run it with `npm run types`.

import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const SCHEMA = new URL("../../protocol/schema.json", import.meta.url);
export const DECLARATIONS = new URL("../types/protocol.d.ts", import.meta.url);

/** A JSON reviver that rewrites what the generator would otherwise type too loosely. */
function tighten(_key, node) {
  // An open set of words becomes its known ones, so that each needs a translation.
  if (node?.type === "string" && node.examples) return { ...node, enum: node.examples };
  if (node?.$ref && node.properties) {
    const { $ref, ...tag } = node;
    return { allOf: [tag, { $ref }] };
  }
  return node;
}

export async function declarations() {
  const { $defs } = JSON.parse(await readFile(SCHEMA, "utf8"), tighten);
  const anyOf = Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` }));
  return compile({ $defs, anyOf }, "Protocol", {
    additionalProperties: false,
    bannerComment: "// Generated from protocol/schema.json by `npm run types`.",
    style: { printWidth: 100 },
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await writeFile(DECLARATIONS, await declarations());
}
