// Fetches a module when it is first needed, and only from the release that this tab runs.

import { ApiError } from "./data/api.js";
import { byId, tags } from "./ui/dom.js";

const PATIENCE_MS = 20_000;

// web/release.py lists the modules that a first visit leaves out, by their paths from this folder.
const listing = byId("later-modules").textContent ?? "";
/** @type {Record<string, {integrity: string, imports: string[]}>} */
const LATER = JSON.parse(listing);

/** @type {Map<string, Promise<boolean>>} */
const arrivals = new Map();
/** A browser remembers a module that failed, so only a reload can try it again. @type {Set<string>} */
const failed = new Set();

/**
 * Whether the file came, and is this release's. `import()` alone would take any.
 * @param {string} path
 */
function preload(path) {
  const arrival =
    arrivals.get(path) ??
    new Promise((resolve) => {
      const link = tags.link({
        rel: "modulepreload",
        href: import.meta.resolve(`./${path}`),
        integrity: LATER[path].integrity,
        onload: () => resolve(true),
        onerror: () => resolve(false),
      });
      document.head.append(link);
      setTimeout(resolve, PATIENCE_MS, false);
    });
  arrivals.set(path, arrival);
  return arrival;
}

/** The listing that a reload would bring, if it would bring the game at all. */
async function listingOnOffer() {
  try {
    const response = await fetch("/", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return (await response.text()).match(/id="later-modules"[^>]*>([^<]+)/)?.[1];
  } catch {
    return undefined;
  }
}

/**
 * Reloads the tab if a new release has replaced the module, or to try a failed one again.
 * @param {string} path From this folder, such as "pages/boards.js".
 * @param {AbortSignal} signal A player who has moved on is spared the reload.
 * @returns {Promise<any>} The module. It fails with an ApiError.
 */
export async function loadModule(path, signal) {
  const needed = new Set(path in LATER ? [path] : []);
  for (const each of needed) LATER[each].imports.forEach((other) => needed.add(other));
  if ((await Promise.all([...needed].map(preload))).every(Boolean)) return import(`./${path}`);

  const isRetry = failed.has(path);
  failed.add(path);
  const offered = await listingOnOffer();
  if (offered && (isRetry || offered !== listing) && !signal.aborted) {
    location.reload();
    return new Promise(() => {});
  }
  const detail = "This part of the game could not be downloaded. Check your connection.";
  throw new ApiError({ code: "offline", detail }, 0);
}

/**
 * For the route table: a page that a first visit does without.
 * @param {string} file In the folder `pages`. @param {string} name What it exports.
 * @returns {(visit: Visit) => Promise<Child>}
 */
export const lazy = (file, name) => async (visit) => {
  const module = await loadModule(`pages/${file}`, visit.signal);
  // Listeners and timers that began after the player left would never be ended.
  return visit.signal.aborted ? null : module[name](visit);
};
