import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { MAX_RESPONSE_BYTES } from './archive.ts';
import { assetKey, type Rules } from './intercept.ts';

const LIMIT_MS = 10_000;

async function* bounded(response: IncomingMessage): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) throw new Error('too large');
    yield chunk;
  }
}

/** A script or a source map. A game names these addresses, so they go through the same proxy as its requests. */
export async function fetchText(address: string, rules: Rules, proxyUrl: string): Promise<string | undefined> {
  const url = new URL(address);
  if (url.protocol === 'data:') return (await fetch(url)).text();
  if (!/^https?:$/.test(url.protocol)) return undefined;
  const recorded = rules.archive.find(assetKey(address));
  if (recorded) return recorded.responseCode === 200 ? Buffer.from(recorded.body, 'base64').toString() : undefined;
  const { headers, cookies = {} } = url.origin === rules.origin ? rules.credentials : {};
  const cookie = Object.entries(cookies).map((pair) => pair.join('='));
  const options = { headers: { host: url.host, cookie, ...headers }, signal: AbortSignal.timeout(LIMIT_MS) };
  const { hostname, port } = new URL(proxyUrl);
  const route = await rules.policy(url);
  const rejectUnauthorized = !('isLoopback' in route && route.isLoopback);
  const request =
    url.protocol === 'https:'
      ? https.get(url, {
          ...options,
          rejectUnauthorized,
          agent: new HttpsProxyAgent(proxyUrl, { signal: options.signal }),
        })
      : http.get(url, { ...options, agent: false, hostname, port, path: url.origin + url.pathname + url.search });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', reject);
  });
  if (response.statusCode === 200 && !response.headers['content-encoding']) return text(bounded(response));
  response.destroy();
  return undefined;
}
