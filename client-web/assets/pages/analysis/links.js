// The addresses that the page gives out: its own, and one to share.

/** @import { State } from "protocol" */
/** @import { Variations } from "./variations.js" */
import { setQuery } from "../../router/router.js";
import { stepsOf, textOf } from "./tree.js";

/** Chat apps and proxies cut or refuse longer links. */
const LONGEST_TREE_IN_LINK = 1800;

/**
 * The line is kept there too, for whoever is given the address and lacks the stored study.
 * @param {Variations} variations
 * @param {string} variant
 * @param {State | null} game
 */
export function recordInAddress({ id, isSaved, line, ply }, variant, game) {
  const isGame = line.join() === (game?.moves.join() ?? "");
  setQuery({
    moves: isGame ? null : line.join(),
    move: ply === line.length ? null : ply,
    ...(isSaved && { tree: null, study: id === game?.room ? null : id }),
    ...(isSaved && !game && { variant }),
  });
}

/**
 * A link to the position on show that opens on any device.
 * @param {Variations} variations
 * @param {string} variant
 * @returns `isWhole` unless it has room for the line alone.
 */
export function linkTo({ tree, line, ply }, variant) {
  const [text, hasForks] = [textOf(tree), stepsOf(tree).length > line.length];
  const fits = text.length <= LONGEST_TREE_IN_LINK;
  const query = [
    `variant=${variant}`,
    line.length > 0 && `moves=${line}`,
    ply < line.length && `move=${ply}`,
    hasForks && fits && `tree=${text}`,
  ];
  return { path: `analysis?${query.filter(Boolean).join("&")}`, isWhole: fits || !hasForks };
}
