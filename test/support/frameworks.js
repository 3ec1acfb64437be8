import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { signalGroup } from '../../src/browser/process-group.ts';
import { fixture } from './cli.js';
import { freePort } from './project.js';
import { site } from './site.js';

const VITE = { bin: 'vite/bin/vite.js', host: '--host' };
const TOOLS = {
  vite: { ...VITE, output: 'dist' },
  sveltekit: { ...VITE, output: 'build' },
  next: { bin: 'next/dist/bin/next', host: '--hostname', output: 'out' },
};
const { NODE_ENV: _, ...INHERITED } = process.env;

/** Next asks the package registry for its latest version, so it is given one on loopback. */
async function offlineEnv() {
  const { url } = await site();
  return { ...INHERITED, NEXT_TELEMETRY_DISABLED: '1', npm_config_registry: url, NPM_CONFIG_REGISTRY: url };
}

/** A copy that no tool has run in. It lies below the installed packages, which Next does not follow a link to. */
async function freshCopy(name) {
  const root = await mkdtemp(fixture('projects/copy-'));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  for (const part of [name, 'shared']) await cp(fixture(`projects/${part}`), join(root, part), { recursive: true });
  return { cwd: join(root, name), bin: fixture(`projects/node_modules/${TOOLS[name].bin}`) };
}

/** Builds a project of fixtures/projects, and returns the folder that would be uploaded. */
export async function built(name) {
  const { cwd, bin } = await freshCopy(name);
  await promisify(execFile)(process.execPath, [bin, 'build'], { cwd, env: await offlineEnv() });
  return join(cwd, TOOLS[name].output);
}

/** Starts a project's dev server with no cache, and returns its origin. */
export async function coldDevServer(name) {
  const { cwd, bin } = await freshCopy(name);
  const port = await freePort();
  const args = [bin, 'dev', TOOLS[name].host, '127.0.0.1', '--port', port];
  const env = await offlineEnv();
  const server = spawn(process.execPath, args, { cwd, env, detached: process.platform !== 'win32' });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    signalGroup(server, 'SIGKILL');
    await closed;
  });
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => {
        output += text;
        if (/ready in/i.test(output)) resolve();
      });
    }
    closed.then(() => reject(new Error(output)));
  });
  return `http://127.0.0.1:${port}`;
}
