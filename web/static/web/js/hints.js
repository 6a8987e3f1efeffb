// What can be said of a position at once, without the solver.

import { available, isRemoval, legalMoves, play, statusOf, UNSEEN } from "./engine.js";

/**
 * A sensible move, not always a winning one: a king, or else the pair that takes most from the
 * board and uncovers most.
 * @param {Position} position
 * @returns {string | undefined}
 */
export function simpleHint(position) {
  const worth = (/** @type {string} */ move) => {
    if (!isRemoval(move)) return 0;
    const places = move.split("+");
    if (places.length === 1) return 1000;
    const fromBoard = places.filter((place) => /\d/.test(place)).length;
    return 1 + 100 * fromBoard + available(play(position, move)).length;
  };
  return legalMoves(position).sort((one, other) => worth(other) - worth(one))[0];
}

/**
 * Whether an endless stock can go round for ever with no card leaving. An unseen card may yet leave.
 * @param {Position} position
 */
function isStuck(position) {
  if (position.variant.passes !== null || position.stock.includes(UNSEEN)) return false;
  // The rest of this pass and one whole pass show every card that can come up.
  for (let next = position; next.recycles < position.recycles + 2;) {
    const moves = legalMoves(next);
    if (moves.some(isRemoval)) return false;
    next = play(next, moves[0]);
  }
  return true;
}

/**
 * How the game has ended for its player, if it has.
 * @param {Position} position
 * @returns {"won" | "lost" | "stuck" | null}
 */
export function endingOf(position) {
  const status = statusOf(position);
  if (status !== "playing") return status;
  return isStuck(position) ? "stuck" : null;
}
