// Judges a move by guessing the order of the unseen cards and playing on, taking whatever can leave.
// That is thousands of games for a race, so they are played on bare ranks and not by the engine.

import { KING, layout, legalMoves, play, rankOf, recyclesLeft } from "./engine.js";

const GUESSES = 24;
// Against a card left, which costs 1.
const LOSS_COST = 20;
const MOVE_COST = 0.05;

/**
 * @param {Position} view Unseen cards are hidden in it, and it has a legal move.
 * @param {number[]} unseenRanks
 * @param {() => number} random
 */
export function bestByLookingAhead(view, unseenRanks, random) {
  const count = unseenRanks.length > 1 ? GUESSES : 1;
  // Every move meets the same guesses, so that luck favours none.
  const guesses = Array.from({ length: count }, () => shuffled(unseenRanks, random));
  const moves = legalMoves(view);
  const costs = moves.map((move) => {
    const table = tableOf(play(view, move));
    return guesses.reduce((sum, guess) => sum + costOfPlayingOn(table, guess), 0);
  });
  return moves[costs.indexOf(Math.min(...costs))];
}

/** @param {number[]} items @param {() => number} random */
function shuffled(items, random) {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/**
 * A position as ranks, with 0 for a card that is gone or unseen. Both piles have their top last.
 * @param {Position} position
 */
function tableOf(position) {
  const { variant, board, stock, waste } = position;
  const ranks = (/** @type {(string | null)[]} */ cards) =>
    cards.map((card) => (card && rankOf(card)) || 0);
  const covers = layout(variant).map(({ coveredBy }) => coveredBy.filter((at) => board[at]));
  /** @type {number[][]} */
  const beneath = board.map(() => []);
  covers.forEach((places, place) => places.forEach((cover) => beneath[cover].push(place)));
  return {
    variant,
    board: ranks(board),
    boardLeft: board.filter(Boolean).length,
    beneath,
    coverCounts: covers.map((places) => places.length),
    free: [...board.keys()].filter((place) => board[place] && !covers[place].length),
    stock: ranks(stock).reverse(),
    waste: ranks(waste),
    recycles: recyclesLeft(position),
  };
}

/** @param {ReturnType<typeof tableOf>} table @param {number[]} guess */
function costOfPlayingOn(table, guess) {
  const { variant, board, beneath } = table;
  const [free, coverCounts] = [table.free.slice(), table.coverCounts.slice()];
  let { boardLeft, recycles } = table;
  let guessed = 0;
  let stock = table.stock.map((rank) => rank || guess[guessed++]);
  let waste = table.waste.map((rank) => rank || guess[guessed++]);
  const mustClearAll = variant.goal === "all";
  const cardsLeft = () => boardLeft + (mustClearAll ? stock.length + waste.length : 0);

  /** Takes a free board card of this rank, if there is one. @param {number} rank */
  function takeFree(rank) {
    const index = free.findIndex((place) => board[place] === rank);
    if (index < 0) return false;
    const place = free[index];
    free[index] = free[free.length - 1];
    free.pop();
    for (const under of beneath[place]) if (!--coverCounts[under]) free.push(under);
    boardLeft--;
    return true;
  }

  /** @param {number[]} pile */
  function takeTop(pile) {
    if (!pile.length) return false;
    const rank = pile[pile.length - 1];
    return (rank === KING || takeFree(KING - rank)) && Boolean(pile.pop());
  }

  function takeBoardPair() {
    let ranksFree = 0;
    for (const place of free) {
      const rank = board[place];
      if (rank === KING) return takeFree(KING);
      if (ranksFree & (1 << (KING - rank))) return takeFree(rank) && takeFree(KING - rank);
      ranksFree |= 1 << rank;
    }
    return false;
  }

  /** Pairs the waste's top with the card `depth` down a pile. @param {number[]} pile @param {number} depth */
  function takeWithWaste(pile, depth) {
    if (!waste.length || pile.length < depth) return false;
    const isPair = waste[waste.length - 1] + pile[pile.length - depth] === KING;
    return isPair && Boolean(waste.pop() && pile.pop());
  }

  const isOpen = variant.stock === "open";
  const takeAny = () =>
    takeBoardPair() ||
    takeTop(waste) ||
    (isOpen && (takeTop(stock) || takeWithWaste(stock, 1))) ||
    (variant.waste_pair && takeWithWaste(waste, 2));

  let [moves, movesToLastRemoval, isIdlePass] = [0, 0, false];
  while (cardsLeft()) {
    moves++;
    if (takeAny()) [movesToLastRemoval, isIdlePass] = [moves, false];
    else if (stock.length) {
      for (let n = 0; n < variant.draw && stock.length; n++) waste.push(stock.pop() ?? 0);
    } else if (recycles-- > 0 && !isIdlePass) {
      [stock, waste, isIdlePass] = [waste.reverse(), [], true];
    } else break;
  }
  return cardsLeft() + (cardsLeft() ? LOSS_COST : 0) + MOVE_COST * movesToLastRemoval;
}
