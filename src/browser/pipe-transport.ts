import type { Readable, Writable } from 'node:stream';
import type { ConnectionTransport } from 'puppeteer-core';

/** Protocol messages end with a zero byte. The browser exits when this pipe closes, so it never outlives us. */
export function pipeTransport(toBrowser: Writable, fromBrowser: Readable): ConnectionTransport {
  const transport: ConnectionTransport = {
    send: (message) => void toBrowser.write(`${message}\0`),
    close: () => void toBrowser.end(),
  };
  let unfinished = '';
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = chunk.split('\0');
    messages[0] = unfinished + messages[0];
    unfinished = messages.pop() ?? '';
    // A task for each message lets the promises of one settle before the next is handled.
    for (const message of messages) setImmediate(() => transport.onmessage?.(message));
  });
  fromBrowser.on('close', () => setImmediate(() => transport.onclose?.()));
  for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {});
  return transport;
}
