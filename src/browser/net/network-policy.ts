import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { getProxyForUrl } from 'proxy-from-env';
import type { Settings } from '../../model/settings.ts';

export interface Refusal {
  outcome: 'blocked' | 'failed';
  reason: string;
}

export interface Route {
  /** It leads to a reserved address. */
  isPrivate: boolean;
  isLoopback: boolean;
  /** Gives the addresses that were checked, so that a name cannot point elsewhere by the time it is used. */
  lookup: LookupFunction;
  /** The machine's own proxy, from `HTTPS_PROXY` and the like. */
  upstream?: string;
}

export interface Access extends Pick<Settings, 'localOnly' | 'allowPrivate'> {
  /** The target is a row of a list. */
  listed?: boolean;
  /** The target is a file, a folder or a ZIP, which is served here. */
  served?: boolean;
}

/** Decides, once for each host and port, whether a game may reach it. */
export type NetworkPolicy = (url: URL) => Promise<Route | Refusal>;

const LOOPBACK: LookupAddress[] = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** On an IPv6-only network, every IPv4 host appears in this range. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(-4).join('.'));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

const isLoopback = (addresses: LookupAddress[]): boolean =>
  addresses.length > 0 && addresses.every(({ address }) => ipaddr.process(address).range() === 'loopback');

const endpointOf = ({ hostname, port, protocol }: URL): string =>
  `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;

async function resolveName(hostname: string): Promise<LookupAddress[]> {
  const address = hostname.replace(/^\[|\]$/g, '');
  if (isIP(address)) return [{ address, family: isIP(address) }];
  if (/(^|\.)localhost\.?$/.test(hostname)) return LOOPBACK;
  return lookup(hostname, { all: true }).catch(() => []);
}

const pinnedTo =
  (addresses: LookupAddress[]): LookupFunction =>
  (_hostname, { all }, done) =>
    process.nextTick(done, null, all ? addresses : addresses[0]?.address, addresses[0]?.family);

export function createNetworkPolicy(
  targetUrl: string,
  { localOnly, allowPrivate, listed, served }: Access,
  resolve = resolveName,
): NetworkPolicy {
  const target = new URL(targetUrl);
  const decisions = new Map<string, ReturnType<NetworkPolicy>>();
  let ownAddresses: Promise<LookupAddress[]> | undefined;
  const resolveOwn = (): Promise<LookupAddress[]> => (ownAddresses ??= resolve(target.hostname));

  async function opensPrivate(addresses: LookupAddress[], isOwn: boolean): Promise<boolean> {
    if (isOwn) return !listed || isLoopback(addresses);
    // A loopback URL that the user gave is their dev server, and its API is often on another port.
    return !listed && !served && isLoopback(addresses) && isLoopback(await resolveOwn());
  }

  async function decide(url: URL): ReturnType<NetworkPolicy> {
    const isOwn = endpointOf(url) === endpointOf(target);
    if (localOnly && !isOwn) return { outcome: 'blocked', reason: `--local-only blocks ${url.host}` };
    const addresses = await (isOwn ? resolveOwn() : resolve(url.hostname));
    const isPrivate = addresses.some(({ address }) => !isPublicAddress(address));
    if (isPrivate && !allowPrivate && !(await opensPrivate(addresses, isOwn))) {
      return { outcome: 'blocked', reason: `${url.host} is a private address, which needs --allow-private` };
    }
    const upstream = (!isPrivate && getProxyForUrl(url.href)) || undefined;
    if (addresses.length === 0 && !upstream) {
      return { outcome: 'failed', reason: `the name ${url.hostname} was not found` };
    }
    return { isPrivate, isLoopback: isLoopback(addresses), lookup: pinnedTo(addresses), upstream };
  }

  return (url) => {
    const decision = decisions.get(endpointOf(url)) ?? decide(url);
    decisions.set(endpointOf(url), decision);
    return decision;
  };
}
