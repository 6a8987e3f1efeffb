// Which of a game's results is the player's best. Every page that shows one asks here.

import { cardsLeft, replay, split } from "../engine.js";

/** @param {Deal} deal @param {string} log */
export function outcomeOf(deal, log) {
  const moves = split(log);
  return { cards_left: cardsLeft(replay(deal, moves)), move_count: moves.length };
}

/**
 * Below zero if the first is better, as the boards see it before time breaks a tie.
 * @param {{cards_left: number, move_count: number}} one
 * @param {{cards_left: number, move_count: number}} other
 */
export const compare = (one, other) =>
  one.cards_left - other.cards_left || one.move_count - other.move_count;

/** @param {Deal} deal @param {string} log @param {string | undefined} other */
export const beats = (deal, log, other) =>
  other === undefined || compare(outcomeOf(deal, log), outcomeOf(deal, other)) < 0;

/** @param {StoredGame} game @returns {Receipt} */
export const receiptFor = (game) => ({ id: game.id, moves: game.moves, game });

/**
 * The best line handed in at this sitting or on this challenge: sent or not, here or elsewhere.
 * @param {Game} game
 * @returns {Receipt | undefined}
 */
export function bestOf(game) {
  const { attempt, earlierBest, receipt } = game;
  let best;
  for (const each of [attempt?.best && receiptFor(attempt.best), earlierBest, receipt]) {
    const counts = each && !each.error && each.game?.standing !== "void";
    if (counts && beats(game, each.moves, best?.moves)) best = each;
  }
  return best;
}

/**
 * The receipt for a line, if it is the last that was handed in or the best.
 * @param {Game} game
 */
export const receiptOf = (game, log = game.moves.join(" ")) =>
  [game.receipt, bestOf(game)].find((receipt) => receipt?.moves === log);
