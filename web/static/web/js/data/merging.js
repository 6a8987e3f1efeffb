// Giving what the browser's guest has played to an account.

import { request } from "./api.js";
import { allGames, findGame, isInProgress, storeGame } from "./games.js";
import { queuedResults } from "./results.js";
import { hasUnsavedMoves } from "./saves.js";
import { asPlayer, guestSession, guestStore, storeOf } from "./session.js";
import { device } from "./storage.js";

/**
 * Copies before it deletes, so that an interruption loses nothing.
 * @param {Session} account
 */
export function inheritFromGuest(account) {
  const store = storeOf(account.player);
  for (const result of queuedResults(guestStore)) store.write(`result:${result.id}`, result);
  for (const game of allGames(guestStore)) {
    if (!findGame(store, game.slot)) storeGame(store, game);
    else if (hasUnsavedMoves(game)) {
      storeGame(store, { ...game, slot: game.nonce, synced: undefined });
    }
  }
  device.write("account", account);
  device.remove("guest");
  guestStore.clear();
}

export async function guestHasHistory() {
  if (queuedResults(guestStore).length || allGames(guestStore).some(isInProgress)) return true;
  const token = guestSession()?.token;
  if (!token) return false;
  const lists = ["/me/games", "/me/saves", "/leagues", "/me/following"];
  const pages = await Promise.all(
    lists.map((path) => request("GET", `${path}?limit=1`, { token })),
  );
  return pages.some((page) => page.results.length);
}

/** @param {Session} account */
export async function mergeGuest(account) {
  const token = guestSession()?.token;
  if (token) await asPlayer("POST", "/me/merge", { guest_token: token });
  inheritFromGuest(account);
}
