// Hands Swagger UI the answer that docs-redirect.js got from the consent page.

new BroadcastChannel("oauth-answer").addEventListener("message", ({ data }) => {
  const answer = new URLSearchParams(data);
  const asked = window.swaggerUIRedirectOauth2;
  // Every open reference hears the answer, and only one asked for it.
  if (!asked || asked.state !== answer.get("state")) return;
  delete window.swaggerUIRedirectOauth2;
  const { auth, redirectUrl, callback, errCb } = asked;
  if (answer.has("code")) {
    callback({ auth: { ...auth, code: answer.get("code") }, redirectUrl });
  } else {
    const message = answer.get("error_description") ?? answer.get("error");
    errCb({ authId: auth.name, source: "auth", level: "error", message });
  }
});
