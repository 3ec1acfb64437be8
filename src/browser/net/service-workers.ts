import type { CDPSession, Protocol } from 'puppeteer-core';
import { ISOLATION_HEADERS } from '../../target/isolation.ts';
import { ignoreFailure } from '../ignore-failure.ts';
import { headerOf } from './archive.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;
type ReadText = (url: string) => Promise<string | undefined>;

const EMBEDDER_POLICY = /cross-origin-embedder-policy/i;
const IMPORTED_SCRIPT = /\bimport(?:Scripts\(|\s)\s*["']([^"']+)/g;
const MAX_IMPORTS = 5;

/** Godot's exports and coi-serviceworker add the headers that threads need, for hosts that cannot be told to. */
export async function suppliesIsolation(workerUrl: string, read: ReadText): Promise<boolean> {
  const own = (await read(workerUrl)) ?? '';
  const imports = [...own.matchAll(IMPORTED_SCRIPT)].slice(0, MAX_IMPORTS);
  const imported = await Promise.all(imports.map(([, path = '']) => read(new URL(path, workerUrl).href)));
  return [own, ...imported].some((text = '') => EMBEDDER_POLICY.test(text));
}

/** A response with the headers that such a worker would have added. */
export const isolated = (response: Paused): Paused =>
  headerOf(response, 'cross-origin-embedder-policy') || !response.responseHeaders
    ? response
    : {
        ...response,
        responseHeaders: [
          ...response.responseHeaders.filter(({ name }) => !/^cross-origin-opener-policy$/i.test(name)),
          ...ISOLATION_HEADERS,
        ],
      };

/**
 * A service worker's cache would make a game's second load differ from its first. Passing it by turns the renderer's own
 * cache off too, so that waits until there is one.
 */
export function bypassServiceWorkers(tab: CDPSession, onWorker: (url: string) => void): void {
  tab.on('Target.attachedToTarget', ({ targetInfo }) => {
    if (targetInfo.type !== 'service_worker') return;
    ignoreFailure(tab.send('Network.setBypassServiceWorker', { bypass: true }));
    onWorker(targetInfo.url);
  });
}
