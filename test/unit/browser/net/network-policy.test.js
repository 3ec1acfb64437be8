import { expect, test } from 'vitest';
import { createNetworkPolicy, isPublicAddress } from '../../../../src/browser/net/network-policy.ts';

// Nothing here opens a connection or asks a name server: names resolve from this table.
const NAMES = {
  'game.test': ['8.8.8.8'],
  'cdn.test': ['8.8.4.4'],
  'both.test': ['8.8.4.4', '10.0.0.1'],
  'office.test': ['10.0.0.1'],
  'dev.test': ['127.0.0.1'],
};
const resolve = async (name) => (NAMES[name] ?? []).map((address) => ({ address, family: 4 }));
const outcomeOf = async (url, settings = {}, target = 'https://game.test/') =>
  (await createNetworkPolicy(target, settings, resolve)(new URL(url))).outcome ?? 'open';

test.each([
  ...['127.0.0.1', '127.9.9.9', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1'],
  ...['224.0.0.1', '::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::'],
])('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(['8.8.8.8', '172.32.0.1', '2606:4700::1', '64:ff9b::808:808'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test('a name is blocked when any of its addresses is private', async () => {
  expect(await outcomeOf('https://cdn.test/a.js')).toBe('open');
  expect(await outcomeOf('https://both.test/')).toBe('blocked');
  expect(await outcomeOf('https://both.test/', { allowPrivate: true })).toBe('open');
});

test("the target's own host and port are open, and no other port of that host", async () => {
  expect(await outcomeOf('http://both.test:81/a', {}, 'http://both.test:81/')).toBe('open');
  expect(await outcomeOf('http://both.test:82/a', {}, 'http://both.test:81/')).toBe('blocked');
  expect(await outcomeOf('https://cdn.test/', { localOnly: true })).toBe('blocked');
});

test('a name keeps the addresses that were checked', async () => {
  const answers = [[{ address: '8.8.4.4', family: 4 }], [{ address: '10.0.0.1', family: 4 }]];
  const policy = createNetworkPolicy('https://game.test/', {}, async () => answers.shift());
  await policy(new URL('https://cdn.test/a'));
  const { lookup } = await policy(new URL('https://cdn.test/b'));
  expect(await new Promise((done) => lookup('cdn.test', {}, (_error, address) => done(address)))).toBe('8.8.4.4');
});

test("a list's row may be public or loopback, and private only with --allow-private", async () => {
  const row = (url, settings) => outcomeOf(url, { listed: true, ...settings }, url);
  expect(await Promise.all(['https://game.test/', 'http://dev.test:81/'].map((url) => row(url)))).toEqual([
    'open',
    'open',
  ]);
  expect(await row('http://both.test/')).toBe('blocked');
  expect(await row('http://office.test/', { localOnly: true })).toBe('blocked');
  expect(await row('http://office.test/', { allowPrivate: true })).toBe('open');
});

test("only the user's own loopback URL reaches other loopback ports, and nothing else that is private", async () => {
  const api = (settings, target = 'http://dev.test:81/') => outcomeOf('http://dev.test:82/', settings, target);
  expect(await api({})).toBe('open');
  const others = [
    api({ localOnly: true }),
    api({ listed: true }),
    api({ served: true }),
    api({}, 'https://game.test/'),
  ];
  expect(await Promise.all(others)).toEqual(others.map(() => 'blocked'));
  expect(await api({}, 'http://office.test/')).toBe('blocked');
  expect(await outcomeOf('http://office.test/', {}, 'http://dev.test:81/')).toBe('blocked');
});
