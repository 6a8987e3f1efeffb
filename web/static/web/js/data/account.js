// Registering, logging in and out, and what each does to the games on this device.

import { emit } from "../events.js";
import { doWithout, ignoring, request } from "./api.js";
import { allGames } from "./games.js";
import { inheritFromGuest } from "./merging.js";
import { hasUnsavedMoves } from "./saves.js";
import { accountSession, asPlayer, currentStore, guestSession } from "./session.js";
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

/**
 * The guest stays in this browser, and is back after logging out unless the player merges it.
 * @param {Record<string, string>} fields
 */
export async function logIn(fields) {
  const body = { ...fields, device: deviceName() };
  device.write("account", await request("POST", "/auth/login", { body }));
  emit("logged-in");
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
