// What surrounds every page: who is playing, and anything amiss with the connection.

import { queuedResults } from "../data/results.js";
import { accountSession, currentStore } from "../data/session.js";
import { on } from "../events.js";
import { byId, refill, tags } from "./dom.js";
import { counted } from "./format.js";

const { a, p } = tags;

function trouble() {
  const queued = queuedResults(currentStore()).length;
  const waiting = queued ? ` ${counted(queued, "result")} waiting to be sent.` : "";
  if (accountSession()?.token === null) {
    return p(`You have been logged out.${waiting} `, a({ href: "#/account" }, "Log in again"));
  }
  if (!navigator.onLine) return p(`You are offline.${waiting || " You can still play."}`);
  return waiting ? p({ class: "unhurried" }, waiting) : null;
}

function show() {
  refill(byId("player-name"), accountSession()?.player.name ?? "Guest");
  refill(byId("banner"), trouble());
}

export function startChrome() {
  on("stored", show);
  addEventListener("online", show);
  addEventListener("offline", show);
  // A link to "#main" would be taken for a route.
  byId("skip").addEventListener("click", () => byId("main").focus());
  show();
}
