// A sealed try as it is being played: what may be shown and done before the server has answered.

import { doWithout } from "../data/api.js";
import { now } from "../data/clock.js";
import { roundPath } from "../data/games.js";
import { refreshContest } from "../data/rounds.js";
import { connect, currentStore } from "../data/session.js";
import { deliverMoves } from "../data/sync.js";
import { amendTry, findTry, lineOf, positionAfter, takeView } from "../data/tries.js";
import { isRemoval, MAX_MOVES, UNSEEN } from "../engine.js";
import { onTick } from "../events.js";
import { endingOf } from "../hints.js";

// A cancel, a removal or another device shows this soon, even if the player makes no move.
const POLL_MS = 15_000;
const POLL_WHEN_TIME_IS_UP_MS = 2000;

export class ActiveTry {
  store = currentStore();
  #opened;
  #askedAt = 0;

  /** @param {SealedTry} own @param {AbortSignal} signal */
  constructor(own, signal) {
    this.#opened = own;
    const refreshIfShown = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", refreshIfShown, { signal });
    onTick(() => {
      const { view, hasNoSeat, isStale } = this.own;
      const pause = this.isTimeUp ? POLL_WHEN_TIME_IS_UP_MS : POLL_MS;
      const isDue = performance.now() - this.#askedAt > pause;
      if (isDue && !view.ended && !hasNoSeat && !isStale) refreshIfShown();
    }, signal);
    this.refresh();
  }

  get own() {
    return findTry(this.store, this.#opened) ?? this.#opened;
  }

  /** The moves on show. A draw is not among them until the server has taken it. */
  get moves() {
    const { own } = this;
    return lineOf(own).slice(0, this.#isDrawing ? -1 : undefined);
  }

  get position() {
    return positionAfter(this.own, this.moves);
  }

  get #isDrawing() {
    const last = this.own.unsent.at(-1);
    return last !== undefined && !isRemoval(last);
  }

  /** Whether the next move needs a card that only the server can name. */
  get isWaiting() {
    const { variant, stock } = this.position;
    return this.#isDrawing || (variant.stock === "open" && stock[0] === UNSEEN);
  }

  get isTimeUp() {
    return now() >= Date.parse(this.own.view.closes_at);
  }

  /** Whether no more moves can be made, though the server may not have said so yet. */
  get isOver() {
    const { view, hasNoSeat } = this.own;
    if (view.ended || hasNoSeat || this.isTimeUp) return true;
    return this.moves.length >= MAX_MOVES || endingOf(this.position) !== null;
  }

  get shownMs() {
    const { game, started_at, closes_at } = this.own.view;
    return game?.elapsed_ms ?? Math.min(now(), Date.parse(closes_at)) - Date.parse(started_at);
  }

  /** @param {string} move */
  play(move) {
    const { own } = this;
    this.#askedAt = performance.now();
    amendTry(this.store, own, { unsent: [...own.unsent, move], overruled: undefined });
    deliverMoves();
  }

  /**
   * It is never queued: sent later, it could end a try that has since gone on elsewhere.
   * @returns {Promise<boolean>} False if the server does not have the moves that are on show.
   */
  async resign() {
    const meant = lineOf(this.own).join(" ");
    await this.refresh();
    const { own } = this;
    if (own.view.ended) return true;
    if (own.view.moves !== meant) return false;
    const { call } = await connect();
    try {
      takeView(this.store, own, await call("POST", `${roundPath(own)}/resign`));
    } catch (error) {
      // Only the answer may have been lost.
      this.refresh();
      throw error;
    }
    return true;
  }

  refresh() {
    this.#askedAt = performance.now();
    amendTry(this.store, this.own, { isStale: true });
    return deliverMoves();
  }

  refreshContest() {
    refreshContest(this.#opened.contest).catch(doWithout);
  }
}
