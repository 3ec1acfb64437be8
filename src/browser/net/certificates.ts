import { readFile } from 'node:fs/promises';
import type { CDPSession } from 'puppeteer-core';
import { ignoreFailure } from '../ignore-failure.ts';
import type { Traffic } from '../network.ts';
import type { NetworkPolicy } from './network-policy.ts';
import type { LocalProxy } from './proxy.ts';
import { connectVerified, createRelay } from './verified-tls.ts';

const UNTRUSTED = 'its certificate is not trusted (name its authority in NODE_EXTRA_CA_CERTS)';

export type Trust = (origin: string) => Promise<boolean>;

/**
 * Decides about the servers that the browser does not trust by itself. Nobody can stand between it and loopback.
 *
 * For the others Chromium has no way to add an authority: it does not say which certificate it refused, and
 * `--ignore-certificate-errors-spki-list` accepts any chain to which the authority's public certificate is appended. So
 * before the browser may go on, its connections to that server are given to a relay, which verifies each of them.
 */
export function createTrust(
  policy: NetworkPolicy,
  proxy: LocalProxy,
  authoritiesFile = process.env.NODE_EXTRA_CA_CERTS,
): Trust {
  const decisions = new Map<string, Promise<boolean>>();
  async function decide(origin: string): Promise<boolean> {
    const url = new URL(origin);
    const route = await policy(url);
    if ('reason' in route) return false;
    if (route.isLoopback) return true;
    if (!authoritiesFile) return false;
    const authorities = await readFile(authoritiesFile);
    const connect = () => connectVerified(url, authorities, proxy.urlForNode);
    // A server that fails here is refused with a reason, and not by a dropped connection.
    (await connect()).destroy();
    proxy.divert(url, await createRelay(connect));
    return true;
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
