import type { lookup } from 'node:dns';
import { Agent, type Server as HttpServer } from 'node:http';
import type { Server as TlsServer } from 'node:tls';
import { RequestError, Server } from 'proxy-chain';
import type { NetworkPolicy } from './network-policy.ts';

export interface LocalProxy {
  url: string;
  /** The same proxy for this process, which checks certificates itself. Its tunnels are never diverted. */
  urlForNode: string;
  /** From now on the browser's tunnels to that host and port end at this server. */
  divert(url: URL, server: TlsServer): void;
  /** Ends the tunnels, such as WebSockets, that the network policy would no longer allow. */
  recheck(): Promise<void>;
  close(): Promise<void>;
}

const NODE_USER = 'node';

/** The statuses with which proxy-chain answers in place of a server that it could not talk to. */
export const PROXY_FAILURES: Record<number, string> = {
  593: 'the name was not found',
  594: 'the connection was refused',
  595: 'the server dropped the connection',
  596: 'the server dropped the connection',
  599: 'the server could not be reached',
};

/** Everything that the browser sends passes here, also what interception misses: WebSockets and shared workers. */
export async function startProxy(policy: NetworkPolicy): Promise<LocalProxy> {
  const httpAgent = new Agent({ keepAlive: true });
  const tunnels = new Map<number, URL>();
  const diverted = new Map<string, TlsServer>();
  const server = new Server({
    host: '127.0.0.1',
    port: 0,
    async prepareRequestFunction({ connectionId, hostname, port, isHttp, username }) {
      const url = new URL(`${isHttp ? 'http' : 'https'}://${hostname}:${port}`);
      if (!isHttp) tunnels.set(connectionId, url);
      const route = await policy(url);
      if ('reason' in route) throw new RequestError(route.reason, 403);
      const relay = !isHttp && username !== NODE_USER && diverted.get(url.host);
      // proxy-chain only hands it the socket, which any kind of server takes.
      if (relay) return { customConnectServer: relay as unknown as HttpServer };
      if (route.upstream) return { upstreamProxyUrl: route.upstream };
      return { dnsLookup: route.lookup as typeof lookup, httpAgent };
    },
  });
  server.on('connectionClosed', ({ connectionId }) => tunnels.delete(connectionId));
  await server.listen();
  return {
    url: `http://127.0.0.1:${server.port}`,
    urlForNode: `http://${NODE_USER}:@127.0.0.1:${server.port}`,
    divert: (url, relay) => void diverted.set(url.host, relay),
    async recheck() {
      for (const [id, url] of tunnels) if ('reason' in (await policy(url))) server.closeConnection(id);
    },
    close: () => server.close(true).finally(() => httpAgent.destroy()),
  };
}
