import { isUtf8 } from 'node:buffer';
import type { Rewrite } from '../network.ts';
import { type Fulfilment, headerOf } from './archive.ts';

type Head = Pick<Fulfilment, 'responseHeaders'>;

export const isCode = (response: Head): boolean => /javascript|ecmascript|html/.test(typeOf(response));

const typeOf = (response: Head): string => headerOf(response, 'content-type') ?? '';

/** A script or a page with its text changed. A policy in its headers would refuse changed scripts by their hashes, so it goes. */
export async function rewritten(url: string, answer: Fulfilment, rewrite: Rewrite): Promise<Fulfilment> {
  if (answer.responseCode !== 200 || !isCode(answer)) return answer;
  const kind = typeOf(answer).includes('html') ? 'page' : 'script';
  const bytes = Buffer.from(answer.body, 'base64');
  const text = isUtf8(bytes) ? await rewrite(url, bytes.toString(), kind) : undefined;
  if (text === undefined) return answer;
  const responseHeaders = answer.responseHeaders.filter(
    ({ name }) => !/^content-(length|encoding|security-policy)$/i.test(name),
  );
  return { responseCode: 200, responseHeaders, body: Buffer.from(text).toString('base64') };
}

export const inTurn =
  (first: Rewrite | undefined, second: Rewrite): Rewrite =>
  async (url, text, kind) => {
    const changed = await first?.(url, text, kind);
    return (await second(url, changed ?? text, kind)) ?? changed;
  };
