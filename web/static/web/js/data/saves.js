// Games in progress follow the player between devices, and neither device's moves are ever
// dropped without asking.

import { split, VARIANTS } from "../engine.js";
import { ignoring, wholeList } from "./api.js";
import {
  allGames,
  amendGame,
  dealFields,
  findGame,
  isInProgress,
  logOf,
  newGame,
  storeGame,
} from "./games.js";

/** @typedef {import("./session.js").Connection} Connection */

/** @param {Game} game */
export const hasUnsavedMoves = (game) =>
  isInProgress(game) && logOf(game) !== (game.synced?.moves ?? "");

/**
 * Whether a log begins with another.
 * @param {string} log
 * @param {string} start
 */
const continues = (log, start) => !start || `${log} `.startsWith(`${start} `);

/**
 * The changes that let this device's line replace a save.
 * @param {Save} save
 * @returns {Partial<Game>}
 */
export const overruling = ({ etag, moves }) => ({
  synced: { etag, moves },
  sending: undefined,
  conflictingSave: undefined,
});

/**
 * The changes that make a save's line this device's.
 * @param {Save} save
 * @returns {Partial<Game>}
 */
export const adopting = (save) => ({
  ...overruling(save),
  moves: split(save.moves),
  redo: [],
  undos: save.undos,
  playedMs: save.played_ms ?? 0,
  touchedAt: Date.parse(save.updated_at),
  closed: false,
});

/**
 * What to make of a save that has changed on the server.
 * @param {Game} game
 * @param {Save} save
 */
function reconciled(game, save) {
  const isOwnEcho = save.moves === game.sending;
  const isAhead = continues(logOf(game), save.moves) && (game.closed || hasUnsavedMoves(game));
  if (isOwnEcho || isAhead) return overruling(save);
  if (!hasUnsavedMoves(game) || continues(save.moves, logOf(game))) return adopting(save);
  return { conflictingSave: save };
}

/** @param {Connection} connection */
async function pull({ store, call }) {
  const before = new Map(allGames(store).map((game) => [game.slot, game.synced?.etag]));
  /** @type {Save[]} */
  const saves = await wholeList(call, "/me/saves");
  for (const game of allGames(store)) {
    // Another tab has saved it meanwhile, so the list is out of date.
    if (game.synced?.etag !== before.get(game.slot)) continue;
    const save = saves.find(({ slot }) => slot === game.slot);
    if (save && (save.deck !== game.deck || save.variant !== game.variant)) {
      // Another client has reused the slot for a new deal.
      const aside = { ...game, slot: game.nonce, synced: undefined, conflictingSave: undefined };
      if (hasUnsavedMoves(game)) storeGame(store, aside);
      store.remove(`game:${game.slot}`);
    } else if (save && save.etag !== game.synced?.etag) {
      amendGame(store, game.slot, reconciled(game, save));
    } else if (!save && (game.synced || game.conflictingSave)) {
      // It was finished on another device.
      const closed = !hasUnsavedMoves(game);
      amendGame(store, game.slot, { synced: undefined, conflictingSave: undefined, closed });
    }
  }
  for (const save of saves) {
    if (save.variant in VARIANTS && !findGame(store, save.slot)) {
      storeGame(store, { ...newGame(save.slot, save), ...adopting(save) });
    }
  }
}

/** @param {Connection} connection @param {Game} game */
async function push({ store, call }, game) {
  const { slot, synced, undos, playedMs } = game;
  /** @type {Record<string, string>} */
  const headers = synced ? { "If-Match": synced.etag } : { "If-None-Match": "*" };
  if (synced && (game.closed || (synced.moves && !isInProgress(game)))) {
    await call("DELETE", `/me/saves/${slot}`, { headers }).catch(ignoring("not_found"));
    amendGame(store, slot, { synced: undefined });
  } else if (hasUnsavedMoves(game) && !game.conflictingSave) {
    const body = { ...dealFields(game), moves: logOf(game), undos, played_ms: playedMs };
    // An earlier save that went unanswered may be on the server: the next pull will tell.
    amendGame(store, slot, { sending: game.sending ?? body.moves });
    const save = await call("PUT", `/me/saves/${slot}`, { body, headers, keepalive: true });
    amendGame(store, slot, overruling(save));
  }
}

/** @param {Connection} connection */
async function pushAll(connection) {
  const refusals = ignoring("stale_save", "limit_reached", "no_attempt", "not_found");
  for (const game of allGames(connection.store)) await push(connection, game).catch(refusals);
}

/** @param {Connection} connection */
export async function syncSaves(connection) {
  // First, since a page that is closing has time for one request.
  await pushAll(connection);
  await pull(connection);
  await pushAll(connection);
}
