import type { NetworkPolicy } from './network-policy.ts';

/** They serve published libraries and fonts, and show no one what was asked of them. */
const LIBRARY_HOSTS = new Set([
  'ajax.googleapis.com',
  'cdn.babylonjs.com',
  'cdn.jsdelivr.net',
  'cdn.skypack.dev',
  'cdnjs.cloudflare.com',
  'code.jquery.com',
  'esm.sh',
  'fonts.googleapis.com',
  'fonts.gstatic.com',
  'pixijs.download',
  'threejs.org',
  'unpkg.com',
]);

export interface Confinement {
  policy: NetworkPolicy;
  /** Shuts the public hosts, once the requests that are under way have been decided and `finish` has let them end. */
  begin(finish: () => Promise<void>): Promise<void>;
}

/** A network policy that can be shut to public hosts, so that a page cannot send away what it is about to read. */
export function confinable(open: NetworkPolicy, ownHost: string, allowPrivate: boolean): Confinement {
  const decisions = new Set<Promise<unknown>>();
  let isShut = false;

  async function isReachable(url: URL): Promise<boolean> {
    if (!isShut || url.host === ownHost || LIBRARY_HOSTS.has(url.hostname)) return true;
    // A name can carry data to its name server, so it is looked up only where the user has asked for private hosts.
    const route = allowPrivate && (await open(url));
    return route && 'isPrivate' in route && route.isPrivate;
  }

  return {
    async policy(url) {
      if (await isReachable(url)) {
        const decision = open(url);
        decisions.add(decision);
        return decision;
      }
      const advice = 'pass a folder or a ZIP that holds the game alone';
      return {
        outcome: 'blocked',
        reason: `a lone HTML file that reads the files beside it may not reach ${url.host}; ${advice}`,
      };
    },
    async begin(finish) {
      await Promise.all(decisions);
      await finish();
      isShut = true;
    },
  };
}
