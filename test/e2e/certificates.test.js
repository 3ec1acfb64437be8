import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { Server } from 'proxy-chain';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../support/certificate.js';
import { audit, blamedLine, cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { gamePage } from '../support/site.js';
import { WITHOUT_DNS } from '../support/without-dns.js';

const CHEAP = ['--only', 'errors', '--start', 'wait 100'];
const THROWS = gamePage('<script src="/main.js"></script>');

/** Each request has a connection of its own. */
async function httpsSite(certificate) {
  const server = createServer(certificate, ({ url }, response) => {
    const [type, body] = url === '/main.js' ? ['text/javascript', 'missing();'] : ['text/html', THROWS];
    response.writeHead(200, { 'content-type': type, connection: 'close' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, port: server.address().port };
}

/** The `errors` audit of game.invalid. A proxy stands in for the network on which that name is known. */
async function errorsByName(port, authority) {
  const dnsLookup = (_name, { all }, done) => done(null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
  const proxy = new Server({ host: '127.0.0.1', port: 0, prepareRequestFunction: () => ({ dnsLookup }) });
  await proxy.listen();
  onTestFinished(() => proxy.close(true));
  const proxyUrl = `http://127.0.0.1:${proxy.port}`;
  const proxied = { HTTPS_PROXY: proxyUrl, https_proxy: proxyUrl, npm_config_https_proxy: proxyUrl };
  const env = { ...WITHOUT_DNS, ...proxied, NO_PROXY: '', no_proxy: '', NODE_EXTRA_CA_CERTS: authority.file };
  const args = [`https://game.invalid:${port}`, ...CHEAP, '--local-only', '--no-sandbox', '--json'];
  return JSON.parse((await cli(args, { cwd: await project(), env })).stdout).audits[0];
}

test('a self-signed dev server on loopback is audited, with its source lines', async () => {
  const { port } = await httpsSite(await selfSigned('localhost'));
  const { audits } = await audit(`https://localhost:${port}`, ...CHEAP);
  expect(blamedLine(audits.errors.findings[0])).toBe('missing();');
});

test('any other self-signed server needs its certificate in NODE_EXTRA_CA_CERTS', async () => {
  const [own, other] = await Promise.all([selfSigned('game.invalid'), selfSigned('game.invalid')]);
  const { port } = await httpsSite(own);
  const [trusted, refused] = await Promise.all([own, other].map((authority) => errorsByName(port, authority)));
  expect(trusted.summary).toContain('missing is not defined');
  expect(blamedLine(trusted.findings[0])).toBe('missing();');
  expect(refused.summary).toMatch(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/);
});

test('a server that shows another certificate later on gets no more requests', async () => {
  const [own, other] = await Promise.all([selfSigned('game.invalid'), selfSigned('game.invalid')]);
  const { server, port } = await httpsSite(own);
  const asked = [];
  server.on('request', ({ url }) => {
    asked.push(url);
    server.setSecureContext(other);
  });
  await errorsByName(port, own);
  expect(asked).toEqual(['/']);
});

test('the connection on which the browser saw a wrong certificate carries no request', async () => {
  const [own, other] = await Promise.all([selfSigned('game.invalid'), selfSigned('game.invalid')]);
  const { server, port } = await httpsSite(other);
  const shown = new Set();
  server.once('connection', () => server.setSecureContext(own));
  server.on('request', ({ socket }) => shown.add(socket.getCertificate().fingerprint));
  await errorsByName(port, own);
  expect([...shown]).toEqual([new X509Certificate(own.cert).fingerprint]);
});
