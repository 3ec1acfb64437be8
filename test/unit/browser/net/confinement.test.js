import { expect, test } from 'vitest';
import { confinable } from '../../../../src/browser/net/confinement.ts';

const URLS = ['http://own.test/', 'https://unpkg.com/', 'https://collector.test/', 'http://office.test/'];

/** The network policy below is a table, so nothing is looked up or opened. */
async function confined(allowPrivate) {
  const asked = [];
  const open = async ({ host }) => ({ isPrivate: asked.push(host) && host === 'office.test' });
  const { policy, begin } = confinable(open, 'own.test', allowPrivate);
  const outcomes = () => Promise.all(URLS.map(async (url) => (await policy(new URL(url))).outcome ?? 'open'));
  expect(await outcomes()).toEqual(URLS.map(() => 'open'));
  await begin(async () => {});
  asked.length = 0;
  return { outcomes: await outcomes(), asked };
}

test('a confined page reaches its own server and the libraries, and no other name is even looked up', async () => {
  expect(await confined(false)).toEqual({
    outcomes: ['open', 'open', 'blocked', 'blocked'],
    asked: ['own.test', 'unpkg.com'],
  });
});

test('--allow-private keeps private hosts open, and no public one', async () => {
  expect((await confined(true)).outcomes).toEqual(['open', 'open', 'blocked', 'open']);
});
