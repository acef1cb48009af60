// Move lists that tests share.

/** X takes the top row. */
export const X_WINS = [0, 3, 1, 4, 2];
export const DRAWN = [4, 0, 8, 2, 1, 7, 3, 5, 6];
/** X makes five along the middle row. */
export const GOMOKU_X_WINS = [110, 95, 111, 96, 112, 97, 113, 128, 114];

/** Ultimate moves from pairs of digits: a small board, then a place within it. */
function ultimate(pairs) {
  return pairs.split(" ").map(([small, place]) => {
    const row = Math.floor(small / 3) * 3 + Math.floor(place / 3);
    return row * 9 + (small % 3) * 3 + (place % 3);
  });
}

/** X takes the top three small boards, the first of them with the fifth move. */
export const ULTIMATE_X_WINS = ultimate("03 30 04 40 05 51 13 31 14 41 15 52 26 62 27 72 28");
