import { readFile } from 'node:fs/promises';
import https from 'node:https';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { CDPSession } from 'puppeteer-core';
import { ignoreFailure } from '../ignore-failure.ts';
import type { Traffic } from '../network.ts';
import type { NetworkPolicy } from './network-policy.ts';

const HANDSHAKE_LIMIT_MS = 10_000;
const UNTRUSTED = 'its certificate is not trusted (name its authority in NODE_EXTRA_CA_CERTS)';

export type Trust = (origin: string) => Promise<boolean>;

/** Whether a server proves its name with a certificate from this file's authorities. It is sent no request. */
async function isSignedBy(authoritiesFile: string, origin: string, proxyUrl: string): Promise<boolean> {
  const ca = await readFile(authoritiesFile);
  const signal = AbortSignal.timeout(HANDSHAKE_LIMIT_MS);
  const request = https.request(origin, { ca, signal, agent: new HttpsProxyAgent(proxyUrl, { signal }) });
  return new Promise<boolean>((resolve) => {
    request.on('socket', (socket) => socket.once('secureConnect', () => resolve(true)));
    request.on('error', () => resolve(false));
  }).finally(() => request.destroy());
}

/** Decides about the servers that the browser does not trust by itself. Nobody can stand between it and loopback. */
export function createTrust(
  policy: NetworkPolicy,
  proxyUrl: string,
  authoritiesFile = process.env.NODE_EXTRA_CA_CERTS,
): Trust {
  const decisions = new Map<string, Promise<boolean>>();
  async function decide(origin: string): Promise<boolean> {
    const route = await policy(new URL(origin));
    if ('reason' in route) return false;
    return route.isLoopback || (!!authoritiesFile && isSignedBy(authoritiesFile, origin, proxyUrl));
  }
  return (origin) => {
    const decision = decisions.get(origin) ?? decide(origin).catch(() => false);
    decisions.set(origin, decision);
    return decision;
  };
}

/** The protocol's newer command would ignore the errors of every host. */
export function answerCertificateErrors(tab: CDPSession, trusts: Trust, traffic: Traffic): Promise<unknown> {
  tab.on('Security.certificateError', async ({ eventId, requestURL }) => {
    const isTrusted = await trusts(`https://${new URL(requestURL).host}`);
    const record = traffic.requests.findLast(({ url }) => url === requestURL.split('#')[0]);
    if (record && !isTrusted) Object.assign(record, { outcome: 'failed', reason: UNTRUSTED });
    ignoreFailure(tab.send('Security.handleCertificateError', { eventId, action: isTrusted ? 'continue' : 'cancel' }));
  });
  return Promise.all([
    tab.send('Security.enable'),
    tab.send('Security.setOverrideCertificateErrors', { override: true }),
  ]);
}
