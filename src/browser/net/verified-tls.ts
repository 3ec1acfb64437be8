import { once } from 'node:events';
import { request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { connect, createServer, type Server, type TLSSocket } from 'node:tls';
import { urlToHttpOptions } from 'node:url';

const HANDSHAKE_LIMIT_MS = 10_000;

/** A connection, through a proxy, to a server that has proved its name with a certificate from these authorities. */
export async function connectVerified(url: URL, authorities: Buffer, proxyUrl: string): Promise<TLSSocket> {
  const signal = AbortSignal.timeout(HANDSHAKE_LIMIT_MS);
  const { hostname, port, auth } = urlToHttpOptions(new URL(proxyUrl));
  const headers = { 'proxy-authorization': `Basic ${btoa(auth ?? '')}` };
  const path = `${url.hostname}:${url.port || 443}`;
  const tunnel = request({ method: 'CONNECT', hostname, port, path, headers, agent: false }).end();
  let socket: Socket | undefined;
  try {
    [, socket] = await once(tunnel, 'connect', { signal });
    const host = urlToHttpOptions(url).hostname as string;
    const servername = isIP(host) ? undefined : host;
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn the check off.
    socket = connect({ socket, host, servername, ca: authorities, rejectUnauthorized: true });
    await once(socket, 'secureConnect', { signal });
    return socket as TLSSocket;
  } catch (error) {
    (socket ?? tunnel).on('error', () => {}).destroy();
    throw error;
  }
}

/** Ends a client's TLS with a throwaway certificate, and joins each of its connections to one that `connectOnward` makes. */
export async function createRelay(connectOnward: () => Promise<TLSSocket>): Promise<Server> {
  const { default: selfsigned } = await import('selfsigned');
  const { cert, private: key } = await selfsigned.generate([{ name: 'commonName', value: 'loop-audit' }], {
    keyType: 'ec',
    algorithm: 'sha256',
  });
  return createServer({ cert, key }, (client) => {
    client.on('error', () => {});
    connectOnward().then(
      (server) => pipeline(client, server, client, () => server.destroy()),
      () => client.destroy(),
    );
  });
}
