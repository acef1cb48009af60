// Games of Ultimate that show its rules, for the pictures and the lesson.

/** X wins the top left board with the fifth move, and the top row of boards with the last. */
export const WON_GAME = [9, 27, 10, 30, 11, 34, 12, 28, 13, 31, 14, 35, 24, 56, 25, 59, 26];
/** The last move fills the middle board, with no line in it. */
export const DRAWN_BOARD = [
  40, 30, 10, 32, 16, 49, 67, 41, 53, 70, 50, 61, 12, 37, 39, 27, 1, 13, 31, 14, 51, 64, 48,
];
/** O's last move points at the board that X has won. */
export const SENT_TO_CLOSED = [9, 27, 10, 30, 11, 33];
