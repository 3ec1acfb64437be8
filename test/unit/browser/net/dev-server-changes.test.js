import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { watchDevServer } from '../../../../src/browser/net/dev-server-changes.ts';

const message = (payload) => ['Network.webSocketFrameReceived', { response: { payloadData: JSON.stringify(payload) } }];
const file = (path, responseStatusCode) => [
  'Fetch.requestPaused',
  { request: { url: `http://localhost/${path}` }, responseStatusCode },
];

test.each([
  ['an order to reload', [message({ type: 'full-reload', path: '*' })], true],
  ['an outdated dependency', [file('.vite/deps/a.js?v=0000aaaa', 504)], true],
  ['a chunk that is gone', [file('.vite/deps/chunk-A.js?v=0000aaaa', 404)], true],
  ['two versions of a dependency', [file('.vite/deps/a.js?v=0000aaaa'), file('.vite/deps/a.js?v=0000bbbb')], true],
  ['a version for each dependency', [file('.vite/deps/a.js?v=0000aaaa'), file('.vite/deps/b.js?v=0000bbbb')], false],
  ['a report that was written into the project', [message({ type: 'full-reload', path: '/reports/a.html' })], false],
  ["a game's own cache busting", [file('a.js?v=0000aaaa'), file('a.js?v=0000bbbb', 504)], false],
])('whether the server has rebuilt, after %s', (_, events, expected) => {
  const tab = new EventEmitter();
  let changed = false;
  watchDevServer(() => {
    changed = true;
  })(tab);
  for (const event of events) tab.emit(...event);
  expect(changed).toBe(expected);
});
