// What has happened between two positions, so that every table shows it the same way.

import { deal, legalMoves, play } from "../engine.js";

/** Without the cards' names, which a sealed try learns as it goes. @param {Position} position */
const shapeOf = ({ board, stock, waste, recycles }) =>
  [board.map((card) => Number(!card)), stock.length, waste.length, recycles].join();

/** @param {Position} from @param {Position} to */
const moveBetween = (from, to) =>
  legalMoves(from).find((move) => shapeOf(play(from, move)) === shapeOf(to));

/**
 * @param {Position | undefined} before @param {Position} after @param {string[]} deck
 * @returns {{played?: string, undone?: string, isDealt?: boolean}} Empty for none, or a jump.
 */
export function changeBetween(before, after, deck) {
  if (before && shapeOf(before) === shapeOf(after)) return {};
  const played = before && moveBetween(before, after);
  if (played) return { played };
  const undone = before && moveBetween(after, before);
  if (undone) return { undone };
  return { isDealt: shapeOf(after) === shapeOf(deal(after.variant, deck)) };
}
