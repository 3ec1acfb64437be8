import type { Protocol } from 'puppeteer-core';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** A response as `Fetch.fulfillRequest` takes it. The body is base64. */
export interface Answer {
  responseCode: number;
  responseHeaders: Protocol.Fetch.HeaderEntry[];
  body: string;
}

export interface Archive {
  find(key: string): Answer | undefined;
  /** Whether a response is sure to end, and small enough to keep. */
  wants(response: Paused): boolean;
  keep(key: string, response: Paused, body: string): void;
  /** What each URL cost on the wire when it was really loaded. */
  transferBytes: Map<string, number>;
}

const MAX_TOTAL_BYTES = 256 * 2 ** 20;
export const MAX_RESPONSE_BYTES = 32 * 2 ** 20;
/** Past this, a file on disk is quicker to load again than to pass through the protocol as base64. */
const MAX_LOCAL_BYTES = 256 * 2 ** 10;
/** A kept body is already decoded. */
const WIRE_HEADERS = /^(content-encoding|content-length|transfer-encoding|connection|keep-alive)$/i;
const CACHE_HEADERS = /^(cache-control|expires|pragma|age|date)$/i;
const ASSET_TYPES = ['Script', 'Stylesheet', 'Image', 'Font'];

export const isScripted = (type: string): boolean => ['Fetch', 'XHR', 'Ping', 'EventSource'].includes(type);

export const headerOf = ({ responseHeaders = [] }: Paused, name: string): string | undefined =>
  responseHeaders.find((header) => header.name.toLowerCase() === name)?.value;

function hasEnd(response: Paused): boolean {
  if (['content-length', 'etag', 'last-modified'].some((name) => headerOf(response, name))) return true;
  if (ASSET_TYPES.includes(response.resourceType)) return true;
  return /^application\/(json|wasm)\b/.test(headerOf(response, 'content-type') ?? '');
}

/** One game's responses, recorded once so that every later load gets the same, and its server is asked once. */
export function createArchive(localOrigin: string | undefined): Archive {
  const answers = new Map<string, Answer>();
  let totalBytes = 0;
  return {
    transferBytes: new Map(),
    find: (key) => answers.get(key),
    wants(response) {
      const { request, resourceType, responseStatusCode = 0 } = response;
      const maxBytes = new URL(request.url).origin === localOrigin ? MAX_LOCAL_BYTES : MAX_RESPONSE_BYTES;
      if (Number(headerOf(response, 'content-length')) > maxBytes || totalBytes > MAX_TOTAL_BYTES) return false;
      if (responseStatusCode === 206 || (responseStatusCode >= 300 && responseStatusCode < 400)) return false;
      if (/^(multipart\/|text\/event-stream)/.test(headerOf(response, 'content-type') ?? '')) return false;
      return resourceType !== 'Media' && (resourceType === 'Document' || hasEnd(response));
    },
    keep(key, { resourceType, responseStatusCode = 200, responseHeaders = [] }, body) {
      const bytes = Buffer.byteLength(body, 'base64');
      if (bytes > MAX_RESPONSE_BYTES || answers.has(key)) return;
      totalBytes += bytes;
      // With a long life, the renderer's own cache answers later loads of an asset and nothing crosses the protocol.
      const isAsset = ASSET_TYPES.includes(resourceType) && responseStatusCode === 200;
      const headers = responseHeaders.filter(
        ({ name }) => !WIRE_HEADERS.test(name) && !(isAsset && CACHE_HEADERS.test(name)),
      );
      headers.push({ name: 'content-length', value: String(bytes) });
      if (isAsset) headers.push({ name: 'cache-control', value: 'max-age=3600' });
      answers.set(key, { responseCode: responseStatusCode, responseHeaders: headers, body });
    },
  };
}
