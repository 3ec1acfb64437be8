import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { freePort, project } from '../support/project.js';
import { gamePage } from '../support/site.js';

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
const manifest = readJson('package.json');
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

/** A project as npm leaves it: the package's files and the named packages, and none of this repository's others. */
async function installed(files, packages = Object.keys(manifest.dependencies)) {
  const cwd = await project({ 'package.json': '{ "type": "module" }', ...files });
  for (const path of ['package.json', ...manifest.files.filter((path) => !path.startsWith('!'))]) {
    cpSync(join(ROOT, path), join(cwd, 'node_modules/loop-audit', path), { recursive: true });
  }
  for (const name of packages) {
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name), 'junction');
  }
  return cwd;
}

test('an install brings under 30 packages, and the lock names no registry', () => {
  const packages = Object.entries(readJson('package-lock.json').packages);
  // Of esbuild's programs, one is installed.
  const brought = packages.filter(([path, { dev }]) => !dev && !/@esbuild\/(?!linux-x64)/.test(path));
  expect(brought.length).toBeLessThan(30);
  expect(packages.filter(([, { resolved }]) => resolved).map(([path]) => path)).toEqual([]);
});

test("the packages that Puppeteer's types import are the versions that it asks for", () => {
  const { dependencies } = readJson('node_modules/puppeteer-core/package.json');
  for (const name of ['devtools-protocol', 'typed-query-selector', 'webdriver-bidi-protocol']) {
    expect(manifest.dependencies[name]).toBe(dependencies[name]);
  }
});

test('with only its dependencies, it audits from a TypeScript config and loads the queue', async () => {
  const cwd = await installed({
    'game/index.html': gamePage('<script>setTimeout(() => oops(), 100)</script>'),
    'loop-audit.config.ts': `import { defineConfig } from 'loop-audit';
      export default defineConfig({ targets: ['game' as string], only: ['errors'], start: 'wait 200', localOnly: true });`,
  });
  const cli = (...args) => node(cwd, 'node_modules/loop-audit/bin/loop-audit.js', ...args);
  expect(JSON.parse(cli('--json').stdout).audits[0].summary).toContain('oops is not defined');
  const queue = `redis://127.0.0.1:${await freePort()}`;
  expect(cli('worker', '--queue', queue).stderr).toContain('Cannot use the Redis server');
});

test('with only its dependencies, its types hold a config and a scenario to account', async () => {
  const config = `import { defineConfig } from 'loop-audit';
    export default defineConfig({
      async scenario(page) {
        await page.click('#play');
        // @ts-expect-error
        await page.clack('#play');
      },
      // @ts-expect-error
      strict: 'yes',
    });`;
  const cwd = await installed({ 'config.ts': config }, [...Object.keys(manifest.dependencies), '@types/node']);
  const options = '--noEmit --strict --module nodenext --types node config.ts'.split(' ');
  const { status, stdout } = node(cwd, join(ROOT, 'node_modules/typescript/bin/tsc'), ...options);
  expect([stdout, status]).toEqual(['', 0]);
});

test('the kit needs no other package, alone or as loop-audit/kit', async () => {
  const cwd = await installed({}, []);
  cpSync(join(ROOT, 'dist/kit-package'), join(cwd, 'node_modules/loop-audit-kit'), { recursive: true });
  const script =
    "for (const name of ['loop-audit-kit', 'loop-audit/kit']) console.log(...Object.keys(await import(name)))";
  expect(node(cwd, '--input-type=module', '-e', script).stdout).toBe('Pool createLoop createScores\n'.repeat(2));
  expect(readJson('dist/kit-package/package.json')).not.toHaveProperty('dependencies');
});
