import type { Protocol } from 'puppeteer-core';
import { addressOf, TRIAL_ANSWER_KEY } from '../../model/withheld.ts';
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
export const methodOf = ({ method, headers }: Request): string => headers['Access-Control-Request-Method'] ?? method;

export const isWrite = (request: Request): boolean => !['GET', 'HEAD'].includes(methodOf(request));

/** The page knows this answer when it is parsed, and watches what the game does with it. */
export const trialAnswer = (request: Request): Fulfilment =>
  localAnswer(request, 200, 'application/json', JSON.stringify({ [TRIAL_ANSWER_KEY]: addressOf(request.url) }));

/** Tells the game that its write went through. A form gets "no content", which leaves the page where it is. */
export const acceptWrite = (request: Request, type: string): Fulfilment =>
  type === 'Document'
    ? localAnswer(request, 204, 'text/plain', '')
    : localAnswer(request, 200, 'application/json', '{}');
