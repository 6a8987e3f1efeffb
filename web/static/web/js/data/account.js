// Registering, logging in and out, and what each does to the games on this device.

import { doWithout, ignoring, request } from "./api.js";
import { allGames, findGame, isInProgress, storeGame } from "./games.js";
import { queuedResults } from "./results.js";
import { hasUnsavedMoves } from "./saves.js";
import {
  accountSession,
  asPlayer,
  currentStore,
  guestSession,
  guestStore,
  storeOf,
} from "./session.js";
import { device } from "./storage.js";
import { syncNow } from "./sync.js";

/** A name for the list of devices, such as "Firefox on Android". */
function deviceName() {
  /** @type {(marks: Record<string, string>) => string | undefined} */
  const first = (marks) =>
    Object.entries(marks).find(([m]) => navigator.userAgent.includes(m))?.[1];
  const browser = first({ Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" });
  const mobile = first({ Android: "Android", iPhone: "iPhone", iPad: "iPad" });
  const system = mobile ?? first({ Windows: "Windows", Mac: "macOS", Linux: "Linux" });
  return [browser ?? "A browser", system].filter(Boolean).join(" on ");
}

/**
 * Copies before it deletes, so that an interruption loses nothing.
 * @param {Session} account
 */
function inheritFromGuest(account) {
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

/**
 * The profile. It also finishes a registration whose answer never came.
 * @returns {Promise<Profile>}
 */
export async function refreshProfile() {
  const profile = await asPlayer("GET", "/me");
  const player = { id: profile.id, name: profile.name, guest: profile.guest };
  const [account, guest] = [accountSession(), guestSession()];
  if (account && account.player.id === player.id) device.write("account", { ...account, player });
  else if (guest && guest.player.id === player.id) {
    if (player.guest) device.write("guest", { ...guest, player });
    else inheritFromGuest({ ...guest, player });
  }
  return profile;
}

/** @param {Record<string, string>} fields */
export async function register(fields) {
  inheritFromGuest(await asPlayer("POST", "/auth/register", { ...fields, device: deviceName() }));
}

/** Whether logging in has anything of a guest's to merge. */
export async function guestHasHistory() {
  if (accountSession()) return false;
  if (queuedResults(guestStore).length || allGames(guestStore).some(isInProgress)) return true;
  if (!guestSession()) return false;
  const lists = ["/me/games", "/me/saves", "/leagues", "/me/following"];
  const pages = await Promise.all(lists.map((path) => asPlayer("GET", `${path}?limit=1`)));
  return pages.some((page) => page.results.length);
}

/**
 * Without a merge the guest stays in this browser, and is back after logging out.
 * @param {Record<string, string>} fields
 * @param {boolean} merge
 */
export async function logIn(fields, merge) {
  if (merge) await syncNow();
  const body = { ...fields, device: deviceName() };
  const token = merge ? guestSession()?.token : null;
  const account = await request("POST", "/auth/login", { body, token });
  if (merge) inheritFromGuest(account);
  else device.write("account", account);
  syncNow();
}

/** What the server does not have yet stays in the account's store, for its next login here. */
export async function logOut() {
  const store = currentStore();
  const token = accountSession()?.token;
  if (token) await request("POST", "/auth/logout", { token }).catch(doWithout);
  device.remove("account");
  store.clear("answer:");
  for (const game of allGames(store)) {
    const awaitsServer = hasUnsavedMoves(game) || (game.closed && game.synced);
    if (!awaitsServer) store.remove(`game:${game.slot}`);
  }
  syncNow();
}

export async function deletePlayer() {
  const [store, account] = [currentStore(), accountSession()];
  const { token } = account ?? guestSession() ?? {};
  // An account's ended token must not pass for its deletion; a guest's leaves nothing to reach.
  const deletion = request("DELETE", "/me", { token });
  await (account ? deletion : deletion.catch(ignoring("invalid_token")));
  device.remove(account ? "account" : "guest");
  store.clear();
  syncNow();
}
