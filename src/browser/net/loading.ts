import type { RequestRecord } from '../../model/request.ts';
import { isScripted } from './archive.ts';

interface Pending {
  record: RequestRecord;
  loaderId: string;
  heardAtMs: number;
}

/** What interception knows of a response: that it will end, that it may not, or that none will come. */
type Prospect = 'finite' | 'endless' | 'none';

const NEVER_AWAITED = ['EventSource', 'Ping', 'Prefetch', 'Preflight', 'Manifest', 'CSPViolationReport'];
/** Real time that a request may stay silent before the game goes on without it. */
const PATIENCE_MS = { file: 15_000, call: 3000, unreadBody: 500, stream: 100 };
const MAX_WAIT_MS = 30_000;

/** Next and SvelteKit fetch the route that a link leads to, and their dev servers first compile it. */
const isRoute = (url: string): boolean => /[?&]_rsc\b|\/__data\.json\b/.test(url);

/** Long polls differ in their query alone. */
const addressOf = ({ url, type }: RequestRecord): string => (isScripted(type) ? url.replace(/\?.*/, '') : url);

/** A worker's scripts have no loader, and the end of one can be told before anyone listens to that worker. */
const isWorkerFile = ({ loaderId, record }: Pending): boolean => loaderId === '' && !isScripted(record.type);

/** Knows which requests hold game time still. `unanswered` holds the addresses that ran out of patience before. */
export function createLoading(unanswered: Set<string>) {
  const pending = new Map<string, Pending>();
  const prospects = new WeakMap<RequestRecord, Prospect>();
  const waiters: (() => void)[] = [];
  let lastEndMs = 0;

  const isUnanswered = (record: RequestRecord): boolean =>
    record.outcome === 'pending' && !record.status && !prospects.has(record);

  function deadlineMs(entry: Pending): number {
    const { record, heardAtMs } = entry;
    const { type, outcome, status } = record;
    const { file, call, unreadBody, stream } = PATIENCE_MS;
    if (isWorkerFile(entry)) return heardAtMs + unreadBody;
    if (isUnanswered(record)) {
      if (unanswered.has(addressOf(record))) return heardAtMs + stream;
      // While other requests end, this one may only be waiting for a connection.
      return Math.max(heardAtMs, lastEndMs) + (isScripted(type) && !isRoute(record.url) ? call : file);
    }
    if (type === 'Media' || (isScripted(type) && prospects.get(record) === 'endless')) return heardAtMs + stream;
    return heardAtMs + (outcome !== 'pending' || (type === 'Fetch' && status) ? unreadBody : file);
  }

  function drop(id: string): void {
    pending.delete(id);
    if (pending.size === 0) for (const wake of waiters.splice(0)) wake();
  }

  function dropSilent(): void {
    for (const [id, entry] of pending) {
      if (performance.now() < deadlineMs(entry)) continue;
      if (isUnanswered(entry.record) && !isWorkerFile(entry)) unanswered.add(addressOf(entry.record));
      drop(id);
    }
  }

  /** A new document ends its predecessor's requests without a word. */
  function keepOnly(loaderId: string | undefined): void {
    for (const [id, entry] of pending) if (entry.loaderId !== loaderId) drop(id);
  }

  function progress(id: string): void {
    const entry = pending.get(id);
    // A stream that keeps talking must not hold the game for ever.
    const isStream = entry && isScripted(entry.record.type) && prospects.get(entry.record) === 'endless';
    if (entry && !(isStream && entry.record.bytes > 0)) entry.heardAtMs = performance.now();
  }

  return {
    keepOnly,
    progress,
    begin(id: string, record: RequestRecord, loaderId: string): void {
      if (NEVER_AWAITED.includes(record.type) || prospects.get(record) === 'none') return;
      pending.set(id, { record, loaderId, heardAtMs: performance.now() });
    },
    expect(id: string, record: RequestRecord, prospect: Prospect): void {
      prospects.set(record, prospect);
      if (prospect === 'none') drop(id);
      else progress(id);
    },
    end(id: string): void {
      lastEndMs = performance.now();
      drop(id);
    },
    /** A file that kept one load waiting in vain would keep every load waiting. */
    isLostFile: (record: RequestRecord): boolean =>
      !isScripted(record.type) && record.type !== 'Document' && unanswered.has(addressOf(record)),
    async idle(): Promise<void> {
      if (pending.size === 0) return;
      const patrol = setInterval(dropSilent, PATIENCE_MS.stream / 2).unref();
      const limit = setTimeout(keepOnly, MAX_WAIT_MS, undefined).unref();
      await new Promise<void>((resolve) => waiters.push(resolve));
      clearInterval(patrol);
      clearTimeout(limit);
    },
  };
}
