// A new release waits until the player takes it or closes the game, so no page mixes two.

import { byId } from "./ui/dom.js";

/** Says whether there is a service worker. */
export async function startWorker() {
  // There is none on a plain-http address, where the game then needs the network to start.
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("/worker.js");
  if (!registration) return false;

  let isControlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (isControlled) location.reload();
    isControlled = true;
  });

  const offer = () => (byId("update").hidden = !(registration.waiting && workers.controller));
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  byId("take-update").addEventListener("click", () => registration.waiting?.postMessage("update"));
  // An installed game may stay open for weeks. Offline, the check just fails.
  document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  watch();
  offer();
  return true;
}
