// What the three servers share: the rules, and the two signs that the benchmark looks for.

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line]);

/** The winning mark, "draw", or "" while the game goes on. Free cells are "". */
export function outcome(board) {
  const line = LINES.find(
    ([a, b, c]) => board[a] && board[a] === board[b] && board[a] === board[c],
  );
  if (line) return board[line[0]];
  return board.includes("") ? "" : "draw";
}

/** Plays `mark` at `cell` in `{ board, ply, result }`, and says whether that was legal. */
export function play(game, mark, cell) {
  if (game.result || mark !== "xo"[game.ply % 2] || game.board[cell] !== "") return false;
  game.board[cell] = mark;
  game.ply += 1;
  game.result = outcome(game.board);
  return true;
}

export function announce(server) {
  process.on("SIGUSR2", () => {
    globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
    console.log("collected");
  });
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
}
