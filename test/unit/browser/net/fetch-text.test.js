import { Server } from 'proxy-chain';
import { expect, onTestFinished, test } from 'vitest';
import { createArchive } from '../../../../src/browser/net/archive.ts';
import { fetchText } from '../../../../src/browser/net/fetch-text.ts';
import { createNetworkPolicy } from '../../../../src/browser/net/network-policy.ts';
import { startProxy } from '../../../../src/browser/net/proxy.ts';
import { site } from '../../../support/site.js';

async function fetcherFor(origin, policy) {
  const proxy = await startProxy(policy);
  onTestFinished(proxy.close);
  const rules = { origin, policy, credentials: { cookies: { id: 'ann' } }, archive: createArchive() };
  return (url) => fetchText(url, rules, proxy.urlForNode).catch(() => undefined);
}

test("the game's own origin gets the login, and a host that the network policy refuses no request", async () => {
  const game = await site({ '/a.map': ({ headers }, response) => response.end(`${headers.host} ${headers.cookie}`) });
  const other = await site({ '/a.map': 'map' });
  const text = await fetcherFor(game.url, createNetworkPolicy(game.url, { listed: true }));
  expect(await text(`${game.url}/a.map`)).toBe(`${new URL(game.url).host} id=ann`);
  expect(await text(`${other.url}/a.map`)).toBeUndefined();
  expect(await text(`${other.url.replace('http', 'https')}/a.map`)).toBeUndefined();
  expect(other.connections).toBe(0);
});

test("requests go through the machine's proxy where the network policy names one", async () => {
  const game = await site({ '/a.map': 'map' });
  const asked = [];
  const upstream = new Server({
    host: '127.0.0.1',
    port: 0,
    prepareRequestFunction: ({ request }) => void asked.push(`${request.method} ${request.url}`),
  });
  await upstream.listen();
  onTestFinished(() => upstream.close(true));
  const text = await fetcherFor(game.url, async () => ({ upstream: `http://127.0.0.1:${upstream.port}` }));
  const { host } = new URL(game.url);
  expect(await text(`http://${host}/a.map`)).toBe('map');
  await text(`https://${host}/a.map`);
  expect(asked).toEqual([`GET http://${host}/a.map`, `CONNECT ${host}`]);
});
