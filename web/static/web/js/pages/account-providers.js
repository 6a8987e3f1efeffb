// Signing in through Google, GitHub, Discord or another provider that the operator has set up.

import { csrfToken } from "../data/pages-login.js";
import { guestSession } from "../data/session.js";
import { byId, tags } from "../ui/dom.js";
import { actionButton } from "../ui/forms.js";
import { linkButton, note, panel } from "../ui/parts.js";

const { div, form, input } = tags;

/** Each one's id and name. @type {[string, string][]} */
const PROVIDERS = Object.entries(JSON.parse(byId("providers").textContent ?? ""));

/** @param {string} provider @param {string} next */
async function leaveFor(provider, next) {
  const fields = { csrfmiddlewaretoken: await csrfToken(), guest: guestSession()?.token, next };
  const request = form(
    { method: "post", action: `/accounts/with/${provider}/`, hidden: true },
    Object.entries(fields).map(([name, value]) => input({ name, value })),
  );
  document.body.append(request);
  request.submit();
}

/** @param {URLSearchParams} query */
export function providersPanel(query) {
  const next = query.get("next") ?? `/#${query.get("then") ?? "/account"}`;
  const buttons = PROVIDERS.map(([id, name]) =>
    actionButton(`Continue with ${name}`, () => leaveFor(id, next)),
  );
  return (
    buttons.length > 0 &&
    panel("With no new password", div({ class: "actions stretched" }, buttons))
  );
}

/** @param {Profile} profile */
export const connectionsPanel = ({ has_password }) =>
  PROVIDERS.length > 0 &&
  panel(
    "Other ways to sign in",
    note(
      PROVIDERS.map(([, name]) => name).join(", "),
      ".",
      !has_password && " To change them, set a password first.",
    ),
    has_password && linkButton("Connect or disconnect", "/accounts/3rdparty/"),
  );
