import type { Readable, Writable } from 'node:stream';
import type { ConnectionTransport } from 'puppeteer-core';

/** Half of the longest string that Node can hold. A small compressed response can unpack to more. */
const MAX_MESSAGE_LENGTH = 2 ** 28;
const EDGE_LENGTH = 100;

/** An answer's id stands at its start and its session at its end. An event that long is dropped. */
function refusalOf(edges: string): string {
  const [, id] = /^\{"id":(\d+)/.exec(edges) ?? [];
  const [, sessionId] = /"sessionId":"(\w+)"\}$/.exec(edges) ?? [];
  return JSON.stringify({ id: id && Number(id), sessionId, error: { message: 'The answer is too large' } });
}

/** Protocol messages end with a zero byte. The browser exits when this pipe closes, so it never outlives us. */
export function pipeTransport(
  toBrowser: Writable,
  fromBrowser: Readable,
  maxLength = MAX_MESSAGE_LENGTH,
): ConnectionTransport {
  const transport: ConnectionTransport = {
    send: (message) => void toBrowser.write(`${message}\0`),
    close: () => void toBrowser.end(),
  };
  let unfinished = '';
  let isCut = false;
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    const pieces = chunk.split('\0');
    const rest = pieces.pop();
    for (const piece of pieces) {
      const message = isCut ? refusalOf(unfinished + piece) : unfinished + piece;
      [unfinished, isCut] = ['', false];
      // A task for each message lets the promises of one settle before the next is handled.
      setImmediate(() => transport.onmessage?.(message));
    }
    unfinished += rest;
    isCut ||= unfinished.length > maxLength;
    if (isCut) unfinished = unfinished.slice(0, EDGE_LENGTH) + unfinished.slice(-EDGE_LENGTH);
  });
  fromBrowser.on('close', () => setImmediate(() => transport.onclose?.()));
  for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {});
  return transport;
}
