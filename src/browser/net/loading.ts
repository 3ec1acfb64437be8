import type { RequestRecord } from '../../model/request.ts';
import { isScripted } from './archive.ts';

interface Pending {
  record: RequestRecord;
  loaderId: string;
  heardAtMs: number;
}

/** What is known of a response once its headers are in. */
type Body = 'finite' | 'endless';

const NEVER_AWAITED = ['EventSource', 'Ping', 'Prefetch', 'Preflight', 'Manifest', 'CSPViolationReport'];
/** Real time that a request may stay silent before the game goes on without it. */
const PATIENCE_MS = { file: 15_000, call: 3000, unreadBody: 500, stream: 100 };
const MAX_WAIT_MS = 30_000;

const withoutQuery = (url: string): string => url.replace(/\?.*/, '');

/** Knows which requests hold game time still. `endless` holds the addresses that turned out to be long polls. */
export function createLoading(endless: Set<string>) {
  const pending = new Map<string, Pending>();
  const bodies = new WeakMap<RequestRecord, Body>();
  const abandoned = new WeakSet<RequestRecord>();
  const waiters = new Set<() => void>();

  function patienceMs(record: RequestRecord): number {
    if (record.outcome !== 'pending') return PATIENCE_MS.unreadBody;
    if (record.type === 'Media') return record.status ? PATIENCE_MS.stream : PATIENCE_MS.call;
    if (!isScripted(record.type)) return PATIENCE_MS.file;
    if (bodies.get(record) === 'endless') return PATIENCE_MS.stream;
    if (record.type === 'Fetch' && record.status) return PATIENCE_MS.unreadBody;
    return bodies.has(record) ? PATIENCE_MS.file : PATIENCE_MS.call;
  }

  function wake(): void {
    for (const waiter of waiters) waiter();
    waiters.clear();
  }

  function end(id: string): void {
    if (pending.delete(id) && pending.size === 0) wake();
  }

  function dropSilent(): void {
    for (const [id, { record, heardAtMs }] of pending) {
      if (performance.now() - heardAtMs < patienceMs(record)) continue;
      if (record.outcome === 'pending' && !record.status && !bodies.has(record)) endless.add(withoutQuery(record.url));
      end(id);
    }
  }

  return {
    begin(id: string, record: RequestRecord, loaderId: string): void {
      if (NEVER_AWAITED.includes(record.type) || abandoned.has(record) || endless.has(withoutQuery(record.url))) return;
      pending.set(id, { record, loaderId, heardAtMs: performance.now() });
    },
    expect(record: RequestRecord, body: Body): void {
      bodies.set(record, body);
    },
    progress(id: string): void {
      const entry = pending.get(id);
      // A stream that keeps talking must not hold the game for ever.
      if (entry && !(bodies.get(entry.record) === 'endless' && entry.record.bytes > 0)) {
        entry.heardAtMs = performance.now();
      }
    },
    end,
    /** For a request that will never be answered. */
    abandon(id: string, record: RequestRecord): void {
      abandoned.add(record);
      end(id);
    },
    /** A new document ends its predecessor's requests without a word. */
    keepOnly(loaderId: string | undefined): void {
      for (const [id, entry] of pending) if (entry.loaderId !== loaderId) end(id);
    },
    async idle(): Promise<void> {
      if (pending.size === 0) return;
      const patrol = setInterval(dropSilent, PATIENCE_MS.stream / 2);
      const limit = setTimeout(() => {
        for (const id of pending.keys()) end(id);
      }, MAX_WAIT_MS);
      await new Promise<void>((resolve) => waiters.add(resolve));
      clearInterval(patrol);
      clearTimeout(limit);
    },
  };
}
