import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { announce, outcome } from "./common.js";

const game = {
  name: "table",
  disableUndo: true,
  setup: () => ({ board: Array(9).fill("") }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell) {
      if (G.board[cell] !== "") return INVALID_MOVE;
      G.board[cell] = "xo"[playerID];
    },
  },
  endIf: ({ G }) => outcome(G.board) || undefined,
};

const server = Server({ games: [game], origins: [] });
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1", backlog: 4096 } });
announce(appServer);
