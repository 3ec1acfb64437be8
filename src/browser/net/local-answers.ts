import type { Protocol } from 'puppeteer-core';
import type { Fulfilment } from './archive.ts';

type Request = Protocol.Network.Request;

/** A response made up on the spot, which any origin may read. */
export function localAnswer({ headers }: Request, responseCode: number, type: string, text: string): Fulfilment {
  const responseHeaders = Object.entries({
    'content-type': type,
    'access-control-allow-origin': headers.Origin ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': headers['Access-Control-Request-Method'] ?? '*',
    'access-control-allow-headers': headers['Access-Control-Request-Headers'] ?? '*',
    'cross-origin-resource-policy': 'cross-origin',
  }).map(([name, value]) => ({ name, value }));
  return { responseCode, responseHeaders, body: Buffer.from(text).toString('base64') };
}

/** A preflight counts as the request that it asks about. */
export const isWrite = ({ method, headers }: Request): boolean =>
  !['GET', 'HEAD'].includes(headers['Access-Control-Request-Method'] ?? method);

/** Tells the game that its write went through. A form gets "no content", which leaves the page where it is. */
export const acceptWrite = (request: Request, type: string): Fulfilment =>
  type === 'Document'
    ? localAnswer(request, 204, 'text/plain', '')
    : localAnswer(request, 200, 'application/json', '{}');
