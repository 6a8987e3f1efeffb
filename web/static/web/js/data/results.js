// Results wait in storage until the server has acknowledged them.

import { emit } from "../events.js";
import { sha256 } from "../sha256.js";
import { now } from "./clock.js";
import { allGames, amendGame, dealFields, logOf } from "./games.js";

/** @typedef {import("./storage.js").LocalStore} LocalStore */

const BATCH_SIZE = 50;

/**
 * Oldest first.
 * @param {LocalStore} store
 * @returns {Upload[]}
 */
export const queuedResults = (store) =>
  store.all("result:").sort((one, other) => one.finished_at.localeCompare(other.finished_at));

/**
 * The same line always gets the same UUID, so no tab, reload or redo counts it twice.
 * @param {Game} game
 */
function resultId(game) {
  const hex = sha256(`${game.nonce}:${logOf(game)}`);
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/**
 * The receipt for the line that now stands, if it has been handed in.
 * @param {Game} game
 */
export const receiptOf = (game) => (game.receipt?.moves === logOf(game) ? game.receipt : undefined);

/** @param {LocalStore} store @param {Game} game */
export function handIn(store, game) {
  const receipt = receiptOf(game) ?? { id: resultId(game), moves: logOf(game) };
  if (!receiptOf(game)) {
    store.write(`result:${receipt.id}`, {
      ...receipt,
      ...dealFields(game),
      undos: game.undos,
      played_ms: game.playedMs,
      finished_at: new Date(now()).toISOString(),
    });
  }
  amendGame(store, game.slot, { receipt, closed: true });
  emit("played");
}

/**
 * Ends a game where it stands. One with no move made counts for nothing.
 * @param {LocalStore} store
 * @param {Game} game
 */
export function giveUp(store, game) {
  if (game.moves.length) return handIn(store, game);
  amendGame(store, game.slot, { closed: true });
  emit("played");
}

/** @param {import("./session.js").Connection} connection */
export async function sendResults({ store, call }) {
  const waiting = queuedResults(store);
  while (waiting.length) {
    const body = { games: waiting.splice(0, BATCH_SIZE) };
    const { results } = await call("POST", "/me/games", { body });
    for (const { id, game, error } of results) {
      for (const { slot, receipt } of allGames(store)) {
        if (receipt && receipt.id === id) {
          amendGame(store, slot, { receipt: { ...receipt, game, error } });
        }
      }
      // The guest who started that attempt is gone; the server takes it once the day is final.
      if (error?.code !== "no_attempt") store.remove(`result:${id}`);
    }
    emit("delivered");
  }
}
