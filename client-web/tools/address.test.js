// Reading addresses, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readPath, readQuery } from "../assets/router/address.js";

const STUCK = ["", ".", ").", ",", "!", "'", '"', ">", "*", "。", "），快来", "”", "\u200b", "…"];
const asSent = (address) => new URL(address, "http://example.org/");

test("a path is read whatever is stuck to it", () => {
  const paths = [
    ["r/k7m2x9qd4r1a", "r", "k7m2x9qd4r1a"],
    ["R/K7M2X9QD4R1A/", "r", "k7m2x9qd4r1a"],
    ["g/Class 7B", "g", "class-7b"],
    ["g/七班_2", "g", "七班_2"],
    ["Watch", "watch", ""],
    ["", "", ""],
  ];
  for (const [path, section, name] of paths) {
    for (const stuck of STUCK) {
      const { pathname } = asSent(`/${path}${stuck}`);
      assert.deepEqual(readPath(pathname.slice(1)), { section, name }, pathname);
    }
  }
  assert.equal(readPath("r/abc快来%E4").name, "abc");
  assert.equal(readPath("r/abc%20come%20on").name, "abc");
});

test("another address is not mistaken for a page or a group", () => {
  for (const path of ["me.js", "watch/more", ".env"]) assert.equal(readPath(path).section, path);
  assert.equal(readPath("g/7.b").name, "7.b");
});

test("a query is read whatever is stuck to it", () => {
  const queries = [
    ["?watch", { watch: "" }],
    ["?variant=mnk:7,7,4", { variant: "mnk:7,7,4" }],
    ["?variant=gomoku&amp;screen", { variant: "gomoku", screen: "" }],
    ["?move=3?from=chat", { move: "3", from: "chat" }],
    ["?moves=4,0", { moves: "4,0" }],
    ["?moves=1. h8 2. i9", { moves: "1. h8 2. i9" }],
    ["?moves=[4, 0]", { moves: "[4, 0]" }],
  ];
  for (const [query, meant] of queries) {
    for (const stuck of STUCK) {
      const { search } = asSent(query + stuck);
      assert.deepEqual(Object.fromEntries(readQuery(search)), meant, search);
    }
  }
});
