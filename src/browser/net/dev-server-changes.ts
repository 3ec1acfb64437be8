import type { CDPSession } from 'puppeteer-core';

/** A dependency that Vite has bundled. Its version changes when Vite finds another to bundle with it. */
const BUNDLED_DEPENDENCY = /^(.*\/deps\/[^/]+\.js)\?v=([\da-f]{8})$/;
/** Vite's answers for a chunk that it no longer has, and for an old version of one that it has. */
const OUTDATED_STATUSES = [404, 504];
/** Vite's order to its pages. One that names an HTML file is for that page alone, which may be a report of ours. */
const FULL_RELOAD = /^\{"type":"full-reload"(?!.*"path":"[^"]*\.html")/;

/**
 * Notices that a dev server has rebuilt what it served, as a cold Vite does once it has seen what a game imports. Old and
 * new files do not work together. Returns the way to listen to a tab.
 */
export function watchDevServer(onChange: () => void): (tab: CDPSession) => void {
  const versions = new Map<string, string>();
  return (tab) => {
    tab.on('Network.webSocketFrameReceived', ({ response }) => FULL_RELOAD.test(response.payloadData) && onChange());
    tab.on('Fetch.requestPaused', ({ request, responseStatusCode = 0 }) => {
      const [, file, version = ''] = BUNDLED_DEPENDENCY.exec(request.url) ?? [];
      if (!file) return;
      if (OUTDATED_STATUSES.includes(responseStatusCode) || (versions.get(file) ?? version) !== version) onChange();
      versions.set(file, version);
    });
  };
}
