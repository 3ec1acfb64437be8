import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { pipeTransport } from '../../../src/browser/pipe-transport.ts';

test('messages arrive whole however they are cut, and one that is too large becomes an error', async () => {
  const fromBrowser = new PassThrough();
  const received = [];
  pipeTransport(new PassThrough(), fromBrowser, 500).onmessage = (message) => received.push(JSON.parse(message));
  const sent = [{ id: 1, result: 'é€' }, { id: 2, result: 'x'.repeat(2000), sessionId: 'AB' }, { id: 3 }];
  const bytes = Buffer.from(sent.map((message) => `${JSON.stringify(message)}\0`).join(''));
  for (const byte of bytes) fromBrowser.write(Buffer.of(byte));
  await vi.waitUntil(() => received.length === 3);
  expect(received).toEqual([
    sent[0],
    { id: 2, sessionId: 'AB', error: { message: 'The answer is too large' } },
    sent[2],
  ]);
});
