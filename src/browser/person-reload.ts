import type { CDPSession } from 'puppeteer-core';
import type { Session } from './session.ts';

/** Tells when a reload that the page did not ask for has replaced its document. */
export function onPersonReload(cdp: CDPSession, hear: () => void): void {
  let [isAsked, isReload] = [false, false];
  cdp.on('Page.frameRequestedNavigation', ({ reason }) => {
    isAsked ||= reason === 'reload';
  });
  cdp.on('Page.frameStartedNavigating', ({ navigationType }) => {
    isReload = navigationType.startsWith('reload') && !isAsked;
    isAsked = false;
  });
  cdp.on('Page.frameNavigated', ({ frame }) => isReload && !frame.parentId && hear());
}

/** Reloads as the browser's own button does: with no game time passing. */
export async function reloadAsPerson({ cdp }: Session): Promise<void> {
  const replaced = new Promise((resolve) => cdp.once('Page.frameNavigated', resolve));
  await Promise.all([cdp.send('Page.reload'), replaced]);
}
