import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { announce, play } from "./common.js";

const Game = schema({ board: t.array("string"), ply: t.uint8(), result: t.string() }, "Game");
const HOUR_MS = 3_600_000;

class Table extends Room {
  entered = 0;

  onCreate() {
    this.state = new Game({ ply: 0, result: "" });
    this.state.board.push(...Array(9).fill(""));
    // Each move is sent at once instead. With no rate at all, a 60 Hz timer would run per room.
    this.patchRate = HOUR_MS;
    this.onMessage("move", (client, cell) => {
      if (play(this.state, client.userData, cell)) this.broadcastPatch();
    });
  }

  onJoin(client) {
    client.userData = "xo"[this.entered++];
  }
}

const transport = new WebSocketTransport({ pingInterval: 25_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("table", Table);
await server.listen(0, "127.0.0.1", 4096);
announce(transport.server);
