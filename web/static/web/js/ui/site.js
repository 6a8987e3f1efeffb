// The operator's name for the site, which the page carries.

export const SITE_NAME =
  document.querySelector('meta[name="application-name"]')?.getAttribute("content") ?? "";

/** Names the tab after a part's heading. @param {Element} part */
export function titleAfter(part) {
  document.title = `${part.querySelector("h1")?.textContent} · ${SITE_NAME}`;
}
