// Games in progress follow the player between devices, and neither device's moves are ever
// dropped without asking.

import { split, VARIANTS } from "../engine.js";
import { ignoring, wholeList } from "./api.js";
import { bestOf, receiptFor } from "./best.js";
import {
  allGames,
  amendGame,
  dealFields,
  findGame,
  isInProgress,
  isOnChallenge,
  isOnSameDeal,
  logOf,
  newGame,
  NO_RESULTS,
  setAside,
  storeGame,
} from "./games.js";
import { queuedResults } from "./results.js";

/** @typedef {import("./session.js").Connection} Connection */

/** @param {Game} game */
export const hasUnsavedMoves = (game) =>
  isInProgress(game) && logOf(game) !== (game.synced?.moves ?? "");

/**
 * Whether a log begins with another.
 * @param {string} log
 * @param {string} start
 */
export const continues = (log, start) => !start || `${log} `.startsWith(`${start} `);

/**
 * The changes that let this device's line go on from another device's.
 * @param {OtherLine} other
 * @returns {Partial<Game>}
 */
export const overruling = (other) => ({
  synced:
    "etag" in other ? { etag: other.etag, moves: other.moves, at: other.updated_at } : undefined,
  sending: undefined,
  conflictingSave: undefined,
  ...("id" in other && { receipt: receiptFor(other), sitting: other.sitting || other.id }),
});

/**
 * The changes that make another device's line this one's.
 * @param {Game} game
 * @param {OtherLine} other
 * @returns {Partial<Game>}
 */
export function adopting(game, other) {
  const sitting = other.sitting || game.sitting;
  return {
    ...(sitting !== game.sitting && !isOnChallenge(game) && NO_RESULTS),
    sitting,
    ...overruling(other),
    moves: split(other.moves),
    redo: [],
    undos: other.undos,
    playedMs: other.played_ms ?? 0,
    touchedAt: Date.parse("etag" in other ? other.updated_at : other.finished_at),
    closed: "id" in other,
  };
}

/** @param {Game} game @param {OtherLine} other */
const isOtherSitting = (game, { sitting }) =>
  !isOnChallenge(game) && Boolean(sitting) && sitting !== game.sitting;

/**
 * What to make of a save that has changed on the server.
 * @param {Game} game
 * @param {Save} save
 */
function reconciled(game, save) {
  const isOwnEcho = save.moves === game.sending;
  const isAhead = continues(logOf(game), save.moves) && (game.closed || hasUnsavedMoves(game));
  if (isOwnEcho) return overruling(save);
  // Ending a game does not answer the question of which line to keep.
  if (game.closed && game.conflictingSave) return { conflictingSave: save };
  // The other device has begun the deal again since this one ended it.
  const isLater = !game.synced && Date.parse(save.updated_at) > game.touchedAt;
  const isAnother = game.closed && (isLater || isOtherSitting(game, save));
  if (isAhead && !isAnother) return overruling(save);
  if (!hasUnsavedMoves(game) || continues(save.moves, logOf(game))) return adopting(game, save);
  return { conflictingSave: save };
}

/**
 * What to make of a save that another device has deleted.
 * @param {Game} game
 * @param {StoredGame | null} found The best game of the latest sitting that has a result.
 * @returns {Partial<Game>}
 */
function ended(game, found) {
  const isEarlier = found && Date.parse(found.finished_at) < Date.parse(game.synced?.at ?? "");
  const best = isEarlier && isOtherSitting(game, found) ? null : found;
  const unsaved = { synced: undefined, conflictingSave: undefined };
  if (game.closed) return unsaved;
  if (!hasUnsavedMoves(game)) {
    // With no result, the other device has undone every move.
    const undone = { ...unsaved, moves: [], redo: [...game.moves, ...game.redo] };
    return best ? adopting(game, best) : undone;
  }
  if (!best || best.id === bestOf(game)?.id) return unsaved;
  if (continues(best.moves, logOf(game))) return adopting(game, best);
  return { ...unsaved, conflictingSave: best };
}

/** @param {Connection} connection @param {Game} game */
async function followToItsEnd({ store, call }, game) {
  const deal = new URLSearchParams(dealFields(game));
  const best = await call("GET", `/me/games/best?${deal}`).catch(
    ignoring("not_found", "no_attempt", "no_seat"),
  );
  const latest = findGame(store, game.slot);
  if (latest && latest.synced?.etag === game.synced?.etag) {
    amendGame(store, game.slot, ended(latest, best));
  }
}

/** @param {Connection} connection */
async function pull(connection) {
  const { store, call } = connection;
  const before = new Map(allGames(store).map((game) => [game.slot, game.synced?.etag]));
  /** @type {Save[]} */
  const saves = await wholeList(call, "/me/saves");
  const gone = [];
  for (const game of allGames(store)) {
    // Another tab has saved it meanwhile, so the list is out of date.
    if (game.synced?.etag !== before.get(game.slot)) continue;
    const save = saves.find(({ slot }) => slot === game.slot);
    if (save && (save.deck !== game.deck || save.variant !== game.variant)) {
      // Another client has reused the slot for a new deal.
      if (hasUnsavedMoves(game)) storeGame(store, setAside(game));
      store.remove(`game:${game.slot}`);
    } else if (save && save.etag !== game.synced?.etag) {
      amendGame(store, game.slot, reconciled(game, save));
    } else if (!save && (game.synced || (game.conflictingSave && "etag" in game.conflictingSave))) {
      gone.push(game);
    }
  }
  for (const save of saves) {
    if (save.variant in VARIANTS && !findGame(store, save.slot)) {
      const game = newGame(save.slot, save);
      storeGame(store, { ...game, ...adopting(game, save) });
    }
  }
  for (const game of gone) await followToItsEnd(connection, game);
}

/** @param {Connection} connection @param {Game} game */
async function push({ store, call }, game) {
  const { slot, sitting, synced, undos, playedMs } = game;
  /** @type {Record<string, string>} */
  const headers = synced ? { "If-Match": synced.etag } : { "If-None-Match": "*" };
  if (synced && (game.closed || (synced.moves && !isInProgress(game)))) {
    // Other devices look for the result once the save has gone, so the result goes first.
    if (queuedResults(store).some((result) => isOnSameDeal(result, game))) return;
    await call("DELETE", `/me/saves/${slot}`, { headers }).catch(ignoring("not_found"));
    amendGame(store, slot, { synced: undefined });
  } else if (hasUnsavedMoves(game) && !game.conflictingSave) {
    const body = { ...dealFields(game), moves: logOf(game), sitting, undos, played_ms: playedMs };
    // An earlier save that went unanswered may be on the server: the next pull will tell.
    amendGame(store, slot, { sending: game.sending ?? body.moves });
    const save = await call("PUT", `/me/saves/${slot}`, { body, headers, keepalive: true });
    amendGame(store, slot, overruling(save));
  }
}

/** @param {Connection} connection */
async function pushAll(connection) {
  const refusals = ignoring("stale_save", "limit_reached", "no_attempt", "no_seat", "not_found");
  for (const game of allGames(connection.store)) await push(connection, game).catch(refusals);
}

/** @param {Connection} connection */
export async function syncSaves(connection) {
  // First, since a page that is closing has time for one request.
  await pushAll(connection);
  await pull(connection);
  await pushAll(connection);
}
