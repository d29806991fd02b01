// Games for the tests.

/** Black can make a double three, and has no four. */
export const THREATS = "h8 a1 i8 a3 j9 a6 j10 o1";
/** Black's ninth move misses a five. */
export const MISSED_FIVE = "h8 g8 i8 h9 j8 j9 k8 g11 o15 l8";
/** In renju, h8 is a double three. */
export const FOUL_AHEAD = "(;RU[renju];B[gh];W[ao];B[ih];W[am];B[hi];W[ak];B[hg];W[aa])";

/** Five levels of ten moves each: 111,111 nodes. */
export function largeTree(row = 0) {
  const branch = (column) => `(;${"BW"[row % 2]}[${column}${"acegi"[row]}]${row < 4 ? largeTree(row + 1) : ""})`;
  const branches = [..."abcdefghij"].map(branch).join("");
  return row === 0 ? `(;SZ[15]${branches})` : branches;
}

/** Games of 40 moves, in which no row grows. */
export function collection(games) {
  const letters = "abcdefghijklmno";
  const move = (game, ply) => `;${"BW"[ply % 2]}[${letters[(2 * ply + game) % 15]}${letters[2 * Math.floor(ply / 7)]}]`;
  const moves = (game) => Array.from({ length: 40 }, (_, ply) => move(game, ply)).join("");
  const header = (game) => `PB[Player ${game + 1}]PW[Shisan]EV[Round ${(game % 9) + 1}]RE[W+R]`;
  return Array.from({ length: games }, (_, game) => `(;${header(game)}${moves(game)})`).join("\n");
}
