// Finding a deal that can be won, with no server.

import { cardsLeft, deal, legalMoves, play, shuffle } from "./engine.js";

// A deal that needs a longer search is passed over, which also spares a race the hardest ones.
const MOST_POSITIONS = 300;

/** @param {Position} start */
function isEasilyWon(start) {
  const [seen, waiting] = [new Set(), [start]];
  for (let position; (position = waiting.pop()) && seen.size < MOST_POSITIONS;) {
    if (!cardsLeft(position)) return true;
    const { board, stock, waste, recycles } = position;
    const key = [board, stock, waste, recycles].join("/");
    if (seen.has(key)) continue;
    seen.add(key);
    // Removals come first among the legal moves, and so are tried first.
    for (const move of legalMoves(position).reverse()) waiting.push(play(position, move));
  }
  return false;
}

/**
 * The first deck of the seed's series for which a short search finds a win.
 * @param {Variant} variant One of which most deals can be won. @param {string} seed
 */
export function winnableDeck(variant, seed) {
  for (let number = 0; ; number++) {
    const deck = shuffle(`${seed}-${number}`, variant.decks);
    if (isEasilyWon(deal(variant, deck))) return deck;
  }
}
