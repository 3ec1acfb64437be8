import type { CDPSession, Protocol } from 'puppeteer-core';
import type { RequestRecord } from '../../model/request.ts';
import { isScripted } from './archive.ts';
import { createLoading } from './loading.ts';

export interface RequestLog {
  records: RequestRecord[];
  /** Follows the requests of a tab or of one of its workers. */
  listen(session: CDPSession): Promise<unknown>;
  /** The record of an intercepted request, which may be heard of before its renderer announces it. */
  recordOf(id: string, request: Protocol.Network.Request, type: string): RequestRecord;
  loading: ReturnType<typeof createLoading>;
  reset(): void;
}

/** Of one load. Later requests are still served, but not listed. */
const MAX_RECORDS = 20_000;
const FAILURES: Record<string, string> = {
  'net::ERR_TUNNEL_CONNECTION_FAILED': 'the connection was refused',
  'net::ERR_EMPTY_RESPONSE': 'the server dropped the connection',
  'net::ERR_SSL_PROTOCOL_ERROR': 'it does not speak https',
  'net::ERR_ABORTED': 'cancelled',
};

/** `transferBytes` and `unanswered` are shared by all of a game's tabs. */
export function createRequestLog(transferBytes: Map<string, number>, unanswered: Set<string>): RequestLog {
  const records: RequestRecord[] = [];
  const byId = new Map<string, RequestRecord>();
  const loading = createLoading(unanswered);

  function recordOf(id: string, { url, method }: Protocol.Network.Request, type: string): RequestRecord {
    const record = byId.get(id) ?? { url, method, type, outcome: 'pending', bytes: 0, transferBytes: 0 };
    if (!byId.has(id) && records.length < MAX_RECORDS) {
      records.push(record);
      byId.set(id, record);
    }
    // A redirect keeps its id, and the record follows it.
    return Object.assign(record, { url });
  }

  function listen(session: CDPSession): Promise<unknown> {
    session.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other', loaderId, frameId }) => {
      if (!request.url.startsWith('http')) return;
      const record = Object.assign(recordOf(requestId, request, type), { type });
      // A worker's own script has no loader, and its end is told to the worker alone.
      const isWorkerScript = loaderId === '' && frameId !== undefined && !isScripted(type);
      if (record.outcome === 'pending' && !isWorkerScript) loading.begin(requestId, record, loaderId);
    });
    session.on('Network.responseReceived', ({ requestId, response }) => {
      const record = byId.get(requestId);
      if (record) record.status = response.status;
      loading.progress(requestId);
    });
    session.on('Network.dataReceived', ({ requestId, dataLength }) => {
      const record = byId.get(requestId);
      if (record) record.bytes += dataLength;
      loading.progress(requestId);
    });
    session.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => {
      const record = byId.get(requestId);
      if (record?.outcome === 'pending') {
        record.outcome = 'loaded';
        record.transferBytes = transferBytes.get(record.url) ?? (encodedDataLength || record.bytes);
        transferBytes.set(record.url, record.transferBytes);
      }
      loading.end(requestId);
    });
    session.on('Network.loadingFailed', ({ requestId, errorText, corsErrorStatus }) => {
      const record = byId.get(requestId);
      if (record?.outcome === 'pending') {
        // The browser drops the body of an error page, and of media once it has buffered enough.
        record.outcome = record.status && /ABORTED|RESPONSE_CODE/.test(errorText) ? 'loaded' : 'failed';
        if (record.outcome === 'failed') record.reason = corsErrorStatus ? 'CORS' : (FAILURES[errorText] ?? errorText);
      }
      loading.end(requestId);
    });
    session.on('Page.frameNavigated', ({ frame }) => frame.parentId || loading.keepOnly(frame.loaderId));
    // The smallest buffers keep the inspector from holding bodies, which would count as the game's memory.
    return session.send('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 });
  }

  return {
    records,
    listen,
    recordOf,
    loading,
    reset() {
      records.length = 0;
      byId.clear();
      loading.keepOnly(undefined);
    },
  };
}
