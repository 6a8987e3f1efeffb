// Keeping a page fresh while somebody is looking at it.

import { ApiError } from "./api.js";

/**
 * Calls `load` again after each pause, and when the tab or the network comes back. Loads never
 * overlap, so a late answer cannot replace a newer one.
 * @param {() => Promise<unknown>} load Resolves to its ApiError, if it had one.
 * @param {() => number | null} pauseMs Null once nothing more will change by itself.
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} Loads at once.
 */
export function keepFresh(load, pauseMs, signal) {
  let running = Promise.resolve();
  let timer = 0;

  /** @param {unknown} [failure] */
  function wait(failure) {
    const pause = pauseMs();
    const asked = failure instanceof ApiError ? failure.retryAfterMs : 0;
    if (pause !== null && !signal.aborted) timer = setTimeout(ifSeen, Math.max(pause, asked));
  }
  async function loadAndWait() {
    clearTimeout(timer);
    if (!signal.aborted) wait(await load());
  }
  const refresh = () => (running = running.then(loadAndWait));
  const ifSeen = () => document.hidden || refresh();

  document.addEventListener("visibilitychange", ifSeen, { signal });
  addEventListener("online", ifSeen, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  wait();
  return refresh;
}
