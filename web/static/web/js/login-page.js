// The server's login page. A player who is logged in to the game need not log in again.
// It imports nothing, since the service worker may still serve the modules of an older release.

/** @type {Session | null} */
const account = JSON.parse(localStorage.getItem("pyramid:device:account") ?? "null");

/** @param {string} token @param {string} name */
async function enter(token, name) {
  const csrf = /** @type {HTMLInputElement} */ (document.querySelector("[name^=csrf]"));
  const body = new URLSearchParams({ token, [csrf.name]: csrf.value });
  const answer = await (await fetch("/accounts/game/", { method: "POST", body })).json();
  // The login page sends one who is logged in on to where they were going.
  if (answer.pages_open) return location.replace(location.pathname + location.search);
  if (!answer.needs_password) return;
  const hint = /** @type {HTMLElement} */ (document.getElementById("in-game"));
  hint.querySelector("bdi")?.append(name);
  hint.hidden = false;
}

if (account?.token && !document.cookie.includes("logged_out_by=pages")) {
  // The form is there if this fails.
  enter(account.token, account.player.name).catch(() => {});
}

export {};
