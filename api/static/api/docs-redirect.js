// Swagger UI's own redirect page answers through `window.opener`, which the login and consent pages
// cut off with their Cross-Origin-Opener-Policy.

new BroadcastChannel("oauth-answer").postMessage(location.search);
history.replaceState(null, "", location.pathname);
window.close();
