// A shared link's page is for chat apps to read. A person goes on to the game.
// It imports nothing, since the service worker may still serve the modules of an older release.

location.replace(`/#${location.pathname}`);

export {};
