import { median, sum } from '../analysis/statistics.ts';
import { formatBytes } from '../model/format.ts';
import type { Loading } from '../model/recordings/loading.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { notReached } from './unplayed.ts';

const LISTED_FILES = 10;

/** Each file once, largest first. A stream that is still open counts as far as it got. */
function filesOf({ requests }: Loading) {
  const sized = requests
    .filter(({ outcome, status = 0 }) => (outcome === 'loaded' || outcome === 'pending') && status < 400)
    .map(({ url, type, bytes, transferBytes }) => ({ url, type, bytes: transferBytes || bytes }))
    .sort((a, b) => a.bytes - b.bytes);
  return [...new Map(sized.map((file) => [file.url, file])).values()].sort((a, b) => b.bytes - a.bytes);
}

/** An estimate, from the games that were opened: those that fetched no code had come with the hub. */
function unopenedBytesOf({ games, opened }: NonNullable<Loading['hub']>): number {
  return Math.round(games * median(opened.map(({ fetchedBytes, ownBytes }) => (fetchedBytes > 0 ? 0 : ownBytes))));
}

export const weight = defineAudit({
  id: 'weight',
  question: 'How much loads before play, and does a hub load games nobody opened?',
  needs: ['gameplay', 'loading'],
  thresholds: {
    bytesBeforePlay: { value: 8_000_000, about: 'The most that may load before play; Poki advises 5 to 8 MB' },
    unopenedBytes: { value: 5000, about: "The most of its games' own code that a hub may load before one is opened" },
  },
  judge({ gameplay, loading }, thresholds) {
    const { hub, requests } = loading;
    const files = filesOf(loading);
    const origin = new URL(requests[0]?.url ?? 'about:blank').origin;
    const nameOf = (url: string): string => (url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
    const total = sum(files.map((file) => file.bytes));
    const unopenedBytes = hub && unopenedBytesOf(hub);
    const faults: Fault[] = [];
    if (files[0] && total > thresholds.bytesBeforePlay) {
      faults.push({
        kind: 'heavy-start',
        level: 'warn',
        message: `Players wait for ${formatBytes(total)} before they can play.`,
        measured: `${formatBytes(total)}, of which ${nameOf(files[0].url)} is ${formatBytes(files[0].bytes)}`,
        expected: `at most ${formatBytes(thresholds.bytesBeforePlay)}`,
        magnitude: total,
        fix: 'Load music and later levels after play has begun, use WebP or AVIF for images and Opus or AAC for sound, and serve scripts and WebAssembly compressed.',
      });
    }
    if (hub && unopenedBytes && unopenedBytes > thresholds.unopenedBytes) {
      const preloaded = hub.opened.filter(({ fetchedBytes }) => fetchedBytes === 0).map(({ name }) => name);
      faults.push({
        kind: 'unopened-games',
        level: 'warn',
        message: 'The hub loads the code of games that nobody has opened.',
        measured: `about ${formatBytes(unopenedBytes)} for ${hub.games} games; no code was fetched on opening ${preloaded.join(', ')}`,
        expected: "each game's code fetched when it is opened",
        magnitude: unopenedBytes,
        fix: "Load each game with import() when it is opened; in React, lazy(() => import('./game.js')).",
      });
    }
    // Short of gameplay the total is a lower bound: it can be too much, but cannot be known to be little.
    const excuse = gameplay.state === 'not-reached' && !hub && faults.length === 0 ? notReached(gameplay) : undefined;
    const blocked = requests.filter(({ outcome }) => outcome === 'blocked').length;
    const uncounted = blocked > 0 ? ` Blocked requests (${blocked}) are not counted.` : '';
    const count = `${files.length} ${files.length === 1 ? 'file' : 'files'}`;
    return {
      verdict: verdictOf(faults),
      summary: `${formatBytes(total)} in ${count} loads before play.${uncounted}`,
      ...excuse,
      faults,
      metrics: { bytesBeforePlay: total, files: files.length, ...(hub && { games: hub.games, unopenedBytes }) },
      exhibits: [
        {
          type: 'table',
          title: 'Largest files before play',
          columns: ['File', 'Type', 'As sent'],
          rows: files.slice(0, LISTED_FILES).map((file) => [nameOf(file.url), file.type, formatBytes(file.bytes)]),
        },
      ],
    };
  },
});
