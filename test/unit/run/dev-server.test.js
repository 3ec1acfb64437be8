import { expect, test } from 'vitest';
import { startServer } from '../../../src/run/dev-server.ts';
import { freePort, project } from '../../support/project.js';

const { signal } = new AbortController();
const SERVER = `process.on('SIGTERM', () => setTimeout(process.exit, 100));
require('http').createServer((_, response) => response.end('up')).listen(process.argv[2], '127.0.0.1');`;

async function serverOf(command) {
  const port = await freePort();
  return { command: command(port), url: `http://127.0.0.1:${port}/`, cwd: await project({ 'serve.cjs': SERVER }) };
}

test("waits for the server, leaves a running one alone, and stops the shell's children", async () => {
  const server = await serverOf((port) => `node serve.cjs ${port} && echo done`);
  const first = await startServer(server, signal);
  const second = await startServer(server, signal);
  await second.stop();
  expect(second.notes[0]).toContain('already up');
  expect(await (await fetch(server.url)).text()).toBe('up');
  await first.stop();
  await expect(fetch(server.url)).rejects.toThrow();
});

test('a command that ends is reported with its output', async () => {
  await expect(startServer(await serverOf(() => 'echo no such script; exit 1'), signal)).rejects.toThrow(
    /ended before .* no such script/,
  );
});

test('a server that never comes up is given up on', async () => {
  const server = await serverOf(() => 'node serve.cjs 0');
  await expect(startServer({ ...server, timeout: 200 }, signal)).rejects.toThrow('did not bring up');
});
