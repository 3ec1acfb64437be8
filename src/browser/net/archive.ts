import type { Protocol } from 'puppeteer-core';

type Paused = Protocol.Fetch.RequestPausedEvent;
type Headers = Protocol.Fetch.HeaderEntry[];

/** A response as `Fetch.fulfillRequest` takes it. The body is base64. */
export interface Fulfilment {
  responseCode: number;
  responseHeaders: Headers;
  body: string;
}

export interface Archive {
  find(key: string): Fulfilment | undefined;
  /** As `find`, but waits a little for another tab that is loading it. With no answer, it is the caller's to load. */
  claim(key: string): Promise<Fulfilment | undefined>;
  /** Ends a claim. `read` is called only for a response that is sure to end and small enough to keep. */
  offer(key: string, response: Paused, read: () => Promise<string | undefined>): Promise<void>;
  /** Resolves when the claims on other origins than the local one have ended. */
  outsideClaimsEnded(): Promise<void>;
  /** What each URL cost on the wire when it was really loaded. */
  transferBytes: Map<string, number>;
}

const MAX_TOTAL_BYTES = 256 * 2 ** 20;
export const MAX_RESPONSE_BYTES = 32 * 2 ** 20;
/** Past this, a file on disk is quicker to load again than to pass through the protocol as base64. */
const MAX_LOCAL_BYTES = 256 * 2 ** 10;
const CLAIM_MS = 2000;
/** A kept body is already decoded. */
const WIRE_HEADERS = /^(content-encoding|content-length|transfer-encoding|connection|keep-alive)$/i;
const CACHE_HEADERS = /^(cache-control|expires|pragma|age|date)$/i;
/** `text/x-component` is a route of a React server, such as Next's. */
const FINITE_TYPE = /^(application\/(json|wasm)|text\/x-component)\b/;
const ASSET_TYPES = ['Script', 'Stylesheet', 'Image', 'Font'];

export const isScripted = (type: string): boolean => ['Fetch', 'XHR', 'Ping', 'EventSource'].includes(type);

export const headerOf = ({ responseHeaders = [] }: Pick<Paused, 'responseHeaders'>, name: string): string | undefined =>
  responseHeaders.find((header) => header.name.toLowerCase() === name)?.value;

export function hasEnd(response: Paused): boolean {
  const type = headerOf(response, 'content-type') ?? '';
  if (/^(multipart\/|text\/event-stream)/.test(type)) return false;
  if (['content-length', 'etag', 'last-modified'].some((name) => headerOf(response, name))) return true;
  return ['Document', ...ASSET_TYPES].includes(response.resourceType) || FINITE_TYPE.test(type);
}

/** `earlierBytes` is its size when it was last loaded to its end. */
function isWorthReading(response: Paused, maxBytes: number, earlierBytes?: number): boolean {
  const { resourceType, responseStatusCode: status = 0 } = response;
  if (status < 200 || (status >= 300 && status < 400)) return false;
  const length = headerOf(response, 'content-length');
  // Games load their sound effects by the dozen. Of music, the browser takes only the beginning.
  if (resourceType === 'Media') return Number(length ?? earlierBytes ?? Infinity) <= MAX_LOCAL_BYTES;
  if (status === 206) return false;
  // A build's data file can have hundreds of megabytes and no stated length.
  const isBinary = /^(application\/(?!json|javascript|xml)|binary\/|$)/.test(headerOf(response, 'content-type') ?? '');
  return hasEnd(response) && (length ? Number(length) <= maxBytes : !(isScripted(resourceType) && isBinary));
}

/**
 * An asset's headers, with our own word on whether the renderer may keep it. A script is kept, so that later loads cost
 * no trip here. An image, a font or a style would then take effect at once, and a tab's first load would differ.
 */
export function cacheHeaders({ resourceType, responseStatusCode, responseHeaders = [] }: Paused): Headers | undefined {
  if (!ASSET_TYPES.includes(resourceType) || responseStatusCode !== 200) return undefined;
  return [
    ...responseHeaders.filter(({ name }) => !CACHE_HEADERS.test(name)),
    { name: 'cache-control', value: resourceType === 'Script' ? 'max-age=3600' : 'no-cache' },
  ];
}

/** Next's dev server sends the rest of a page or a route over its socket, to the one load that asked. */
const isForOneLoad = ({ resourceType, request }: Paused, body: string): boolean =>
  'x-nextjs-request-id' in request.headers ||
  (resourceType === 'Document' && Buffer.from(body, 'base64').includes('self.__next_r='));

function toFulfilment(response: Paused, body: string): Fulfilment {
  const headers = (cacheHeaders(response) ?? response.responseHeaders ?? []).filter(
    ({ name }) => !WIRE_HEADERS.test(name),
  );
  headers.push({ name: 'content-length', value: String(Buffer.byteLength(body, 'base64')) });
  return { responseCode: response.responseStatusCode ?? 200, responseHeaders: headers, body };
}

/** One game's responses, recorded once so that every later load gets the same, and its server is asked once. */
export function createArchive(localOrigin: string | undefined): Archive {
  const answers = new Map<string, Fulfilment>();
  const claims = new Map<string, { ended: Promise<void>; end(): void }>();
  const transferBytes = new Map<string, number>();
  const tooLarge = new Set<string>();
  let totalBytes = 0;
  return {
    transferBytes,
    find: (key) => answers.get(key),
    async claim(key) {
      if (claims.has(key)) return claims.get(key)?.ended.then(() => answers.get(key));
      let end = () => {};
      const ended = new Promise<void>((resolve) => {
        end = resolve;
        setTimeout(resolve, CLAIM_MS).unref();
      });
      claims.set(key, { ended, end });
      return undefined;
    },
    async outsideClaimsEnded() {
      const outside = [...claims].filter(([key]) => !key.includes(` ${localOrigin}/`));
      await Promise.all(outside.map(([, { ended }]) => ended));
    },
    async offer(key, response, read) {
      const maxBytes = new URL(response.request.url).origin === localOrigin ? MAX_LOCAL_BYTES : MAX_RESPONSE_BYTES;
      const hasRoom = totalBytes < MAX_TOTAL_BYTES && !tooLarge.has(key) && !answers.has(key);
      const body =
        hasRoom && isWorthReading(response, maxBytes, transferBytes.get(response.request.url))
          ? await read()
          : undefined;
      const bytes = Buffer.byteLength(body ?? '', 'base64');
      if (bytes > MAX_RESPONSE_BYTES) tooLarge.add(key);
      else if (body !== undefined && !isForOneLoad(response, body)) {
        totalBytes += bytes;
        answers.set(key, toFulfilment(response, body));
      }
      claims.get(key)?.end();
    },
  };
}
