import { createServer } from "node:http";
import { Server } from "socket.io";
import { announce, play } from "./common.js";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });
const rooms = new Map();

io.on("connection", (socket) => {
  socket.once("join", (id) => {
    if (!rooms.has(id)) {
      rooms.set(id, { entered: 0, game: { board: Array(9).fill(""), ply: 0, result: "" } });
    }
    const room = rooms.get(id);
    const mark = "xo"[room.entered++];
    socket.join(id);
    socket.emit("joined", mark, room.game);
    socket.on("move", (cell) => {
      if (play(room.game, mark, cell)) io.to(id).emit("state", room.game);
    });
  });
});
io.of("/").adapter.on("delete-room", (id) => rooms.delete(id));

http.listen(0, "127.0.0.1", 4096, () => announce(http));
