import { createHash } from 'node:crypto';
import type { CDPSession, Protocol } from 'puppeteer-core';
import type { MissingFile, RequestRecord } from '../../model/request.ts';
import type { Credentials, Settings } from '../../model/settings.ts';
import { addressOf, type WithheldRequest } from '../../model/withheld.ts';
import type { Rewrite } from '../network.ts';
import { type Archive, cacheHeaders, type Fulfilment, hasEnd, headerOf, isScripted } from './archive.ts';
import { acceptWrite, isWrite, localAnswer, methodOf, trialAnswer } from './local-answers.ts';
import type { NetworkPolicy, Refusal } from './network-policy.ts';
import { PROXY_FAILURES } from './proxy.ts';
import type { RequestLog } from './request-log.ts';
import { isCode, rewritten } from './rewrite.ts';
import { isolated } from './service-workers.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** What holds for all of a game's tabs. */
export interface Rules {
  origin: string;
  settings: Settings;
  credentials: Credentials;
  policy: NetworkPolicy;
  archive: Archive;
  withheld: Map<string, WithheldRequest>;
  scripts: Set<string>;
  missing: Map<string, MissingFile>;
  /** The game's service worker would make its pages cross-origin isolated. */
  isolates: boolean;
  sdkStandIn?(url: URL, missing: boolean): string | undefined;
}

/** What holds for one load. */
export interface Load {
  writesBlocked: boolean;
  trialAnswers?: boolean;
  rewrite?: Rewrite;
  outage?: 'fail' | 'hang';
  /** How often the game has made each call. */
  calls: Map<string, number>;
}

const MAX_NOTED = 200;
const WRITE_HELD = 'loop-audit answered it itself, since writes need --allow-writes';

export const assetKey = (url: string): string => `GET ${url}`;

/** A script that asks again may expect another answer, so its nth call gets what the nth call got. */
function keyOf({ request, resourceType }: Paused, { calls }: Load): string {
  const { method, url, postData = '', headers } = request;
  if (method === 'GET' && !isScripted(resourceType)) return assetKey(url) + (headers.Range ?? '');
  const call = `${method} ${url} ${headers.Range} ${postData && createHash('sha1').update(postData).digest('hex')}`;
  calls.set(call, (calls.get(call) ?? 0) + 1);
  return `${call} ${calls.get(call)}`;
}

const firstCallOf = (key: string): string => key.replace(/ \d+$/, ' 1');

/** The server of a single-page app answers for a script that it lacks with its page. */
const isMissing = (response: Paused): boolean =>
  response.responseStatusCode === 404 ||
  (response.resourceType === 'Script' &&
    response.responseStatusCode === 200 &&
    !!headerOf(response, 'content-type')?.startsWith('text/html'));

/** Decides each request of a tab or a service worker: refuse it, answer it here, replay it, or record it. */
export function intercept(session: CDPSession, rules: Rules, log: RequestLog, load: Load): Promise<unknown> {
  const { origin, settings, credentials, policy, archive, withheld } = rules;
  const keys = new Map<string, string>();

  const fulfil = async ({ requestId, request }: Paused, answer: Fulfilment) =>
    session.send('Fetch.fulfillRequest', {
      requestId,
      ...(load.rewrite ? await rewritten(request.url, answer, load.rewrite) : answer),
    });

  function refuse({ requestId }: Paused, record: RequestRecord, refusal: Refusal) {
    Object.assign(record, refusal);
    const errorReason = refusal.outcome === 'blocked' ? 'BlockedByClient' : 'ConnectionFailed';
    return session.send('Fetch.failRequest', { requestId, errorReason });
  }

  function answerHere(paused: Paused, record: RequestRecord, answer: Fulfilment) {
    record.outcome = 'answered';
    return fulfil(paused, answer);
  }

  function noteWithheld(request: WithheldRequest): void {
    if (withheld.size < MAX_NOTED) withheld.set(`${request.method} ${addressOf(request.url)}`, request);
  }

  /** Keeps a request from its server. What the server has answered before, as the page loaded, is given again. */
  function withhold(paused: Paused, record: RequestRecord, key: string, refusal?: Refusal) {
    const { requestId, request, resourceType: type, networkId = requestId } = paused;
    const recorded = archive.find(key) ?? (refusal ? undefined : archive.find(firstCallOf(key)));
    if (recorded) {
      log.loading.expect(networkId, record, 'finite');
      return fulfil(paused, recorded);
    }
    noteWithheld({ method: methodOf(request), url: request.url, type, reason: refusal?.reason ?? WRITE_HELD });
    if (load.trialAnswers && ['Fetch', 'XHR'].includes(type)) return answerHere(paused, record, trialAnswer(request));
    return refusal ? refuse(paused, record, refusal) : answerHere(paused, record, acceptWrite(request, type));
  }

  function standIn({ request }: Paused, missing: boolean): Fulfilment | undefined {
    const script = rules.sdkStandIn?.(new URL(request.url), missing);
    return script === undefined ? undefined : localAnswer(request, 200, 'text/javascript', script);
  }

  /** Headers given to `continueRequest` hold for one hop, so a login does not follow a redirect to another origin. */
  async function logIn({ request, resourceType }: Paused): Promise<Protocol.Fetch.HeaderEntry[] | undefined> {
    if (new URL(request.url).origin !== origin) return undefined;
    if (credentials.cookies && resourceType === 'Document') {
      const cookies = Object.entries(credentials.cookies).map(([name, value]) => ({ name, value, url: `${origin}/` }));
      await session.send('Network.setCookies', { cookies });
    }
    if (!credentials.headers) return undefined;
    return Object.entries({ ...request.headers, ...credentials.headers }).map(([name, value]) => ({ name, value }));
  }

  async function onRequest(paused: Paused, record: RequestRecord): Promise<unknown> {
    const { requestId, request, resourceType, networkId = requestId } = paused;
    if (resourceType === 'Script') rules.scripts.add(request.url);
    const sdk = standIn(paused, false);
    if (sdk) return answerHere(paused, record, sdk);
    if (load.outage && isScripted(resourceType)) {
      if (load.outage === 'hang') return log.loading.expect(networkId, record, 'none');
      return refuse(paused, record, { outcome: 'failed', reason: 'the server is down' });
    }
    const key = keyOf(paused, load);
    if (load.writesBlocked && !settings.allowWrites && isWrite(request)) return withhold(paused, record, key);
    const route = await policy(new URL(request.url));
    if ('reason' in route) {
      return route.outcome === 'blocked' ? withhold(paused, record, key, route) : refuse(paused, record, route);
    }
    const headers = await logIn(paused);
    const recorded = await archive.claim(key);
    if (recorded) {
      log.loading.expect(networkId, record, 'finite');
      return fulfil(paused, recorded);
    }
    if (log.loading.isLostFile(record)) {
      return refuse(paused, record, { outcome: 'failed', reason: 'the server did not answer' });
    }
    keys.set(requestId, key);
    return session.send('Fetch.continueRequest', { requestId, headers, interceptResponse: true });
  }

  async function readBody(requestId: string): Promise<string | undefined> {
    const read = await session.send('Fetch.getResponseBody', { requestId }).catch(() => undefined);
    return read && (read.base64Encoded ? read.body : Buffer.from(read.body).toString('base64'));
  }

  async function onResponse(received: Paused, record: RequestRecord): Promise<unknown> {
    const isOwn = received.request.url.startsWith(`${origin}/`);
    const paused = isOwn && rules.isolates ? isolated(received) : received;
    const { requestId, request, responseStatusCode = 0, networkId = requestId } = paused;
    const reason = PROXY_FAILURES[responseStatusCode];
    const sdk = isMissing(paused) && standIn(paused, true);
    const wireBytes = Number(headerOf(paused, 'content-length'));
    if (wireBytes > 0 && responseStatusCode === 200) archive.transferBytes.set(request.url, wireBytes);
    log.loading.expect(networkId, record, hasEnd(paused) ? 'finite' : 'endless');
    const key = keys.get(requestId);
    keys.delete(requestId);
    if (key) await archive.offer(key, paused, async () => (reason || sdk ? undefined : readBody(requestId)));
    if (reason) return refuse(paused, record, { outcome: 'failed', reason });
    if (sdk) return answerHere(paused, record, sdk);
    if (isOwn && isMissing(paused) && rules.missing.size < MAX_NOTED) {
      rules.missing.set(addressOf(request.url), { url: request.url, type: record.type });
    }
    const head = { responseCode: responseStatusCode, responseHeaders: paused.responseHeaders ?? [] };
    const code = load.rewrite && responseStatusCode === 200 && isCode(head) ? await readBody(requestId) : undefined;
    if (code) return fulfil(paused, { ...head, body: code });
    const responseHeaders = cacheHeaders(paused) ?? (paused !== received && head.responseHeaders);
    return session.send('Fetch.continueResponse', { requestId, ...(responseHeaders && { ...head, responseHeaders }) });
  }

  // The proxy refuses a socket, which interception never sees.
  session.on('Network.webSocketCreated', async ({ url }) => {
    const route = URL.canParse(url) && (await policy(new URL(url.replace(/^ws/, 'http'))));
    if (route && 'reason' in route && route.outcome === 'blocked') {
      noteWithheld({ method: 'GET', url, type: 'WebSocket', reason: route.reason });
    }
  });
  session.on('Fetch.requestPaused', (paused) => {
    const record = log.recordOf(paused.networkId ?? paused.requestId, paused.request, paused.resourceType);
    const isResponse = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    // A request can be gone by the time it is decided: cancelled, or its tab closed.
    (isResponse ? onResponse : onRequest)(paused, record).catch(() => {});
  });
  return session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
}
