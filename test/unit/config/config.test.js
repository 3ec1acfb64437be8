import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { findConfig, loadConfig } from '../../../src/config/config.ts';
import { configText } from '../../../src/config/config-text.ts';
import { jobsFor, serverFor } from '../../../src/config/jobs.ts';
import { redact } from '../../../src/run/redact.ts';
import { ENCODINGS } from '../../support/encodings.js';
import { traceOf } from '../../support/judged.js';
import { project } from '../../support/project.js';

const load = async (config) =>
  loadConfig(findConfig(await project({ 'loop-audit.config.json': JSON.stringify(config) })));

test.each(['ts', 'js', 'json'])('what init writes as .%s loads, with paths from its own folder', async (extension) => {
  const name = `loop-audit.config.${extension}`;
  const text = configText(name, { targets: ['dist'], start: `click [name="it's"]`, out: 'out', play: '2s' });
  const root = await project({ [name]: text, 'dist/index.html': '' });
  const { options, targets } = await loadConfig(findConfig(root));
  expect(options).toMatchObject({ start: [{ kind: 'click', at: `[name="it's"]` }], play: 2000 });
  expect([resolve(targets[0].target), resolve(options.out)]).toEqual([join(root, 'dist'), join(root, 'out')]);
  expect(await readdir(root)).toEqual(['dist', name]);
});

test.each([
  [{ treshold: {} }, 'Unknown key "treshold". Did you mean "thresholds"?'],
  [{ levels: { leak: 'off' } }, 'levels: Unknown key "leak". Did you mean "leaks"?'],
  [{ targets: [{ target: 'a', strat: '' }] }, 'targets.0: Unknown key "strat". Did you mean "start"?'],
  [{ ignores: [{ audit: 'stall' }] }, 'ignores.0.reason: Say why'],
  [{ start: 'jump' }, 'start: Cannot read the step "jump"'],
  [{ server: { command: 'vite', url: 'localhost:5173' } }, 'server.url: Give the URL'],
])('%j is refused', async (config, message) => {
  await expect(load(config)).rejects.toThrow(message);
});

test.each([
  ['export const start = 1;', 'export default'],
  ['export default {', 'Cannot load'],
  ['throw new Error("no token");', 'no token'],
])('the script %s is refused', async (text, message) => {
  await expect(loadConfig(findConfig(await project({ 'loop-audit.config.js': text })))).rejects.toThrow(message);
});

test("flags win over a target's options, and those over the file's", async () => {
  const targets = [{ target: 'http://localhost:5173/', cycles: 5, play: 5 }];
  const config = await load({ cycles: 4, play: 4, stall: 4, levels: { leaks: 'off' }, targets });
  const [job] = jobsFor(config, { play: 6, levels: { input: 'warn' } }, 'localhost:5173');
  expect(job.options).toEqual({ stall: 4, cycles: 5, play: 6, levels: { leaks: 'off', input: 'warn' } });
});

test("the login and the server are for the file's own games", async () => {
  const config = await load({ server: { command: 'vite', url: 'http://localhost:5173' }, cookies: { id: 'secret' } });
  const uses = (typed) => [jobsFor(config, {}, typed)[0].options.cookies?.id, serverFor(config, typed)?.command];
  expect(uses(undefined)).toEqual(['secret', 'vite']);
  expect(uses('localhost:5173/level-2')).toEqual(['secret', 'vite']);
  expect(uses('localhost:8080')).toEqual([undefined, undefined]);
});

test('a login is taken out of a trace', () => {
  const trace = traceOf({}, { target: 'http://ann:pass@localhost/', notes: ['t0ken/123', '?t=t0ken%2F123', 'length'] });
  const clean = redact(trace, { headers: { Authorization: 'Bearer t0ken/123' }, cookies: { lang: 'en' } });
  expect(clean).toMatchObject({ target: 'http://localhost/', notes: ['[redacted]', '?t=[redacted]', 'length'] });
});

test.each(ENCODINGS)('a config file in %s is read, and so are the files that it imports', async (_name, encode) => {
  const root = await project({
    'a.json': encode('// Ours.\n{ "start": "type Café’s €", }'),
    'b.ts': encode('import more from "./more.js"; export default { start: ("type Café’s " + more) as string };'),
    'more.js': encode('export default "€";'),
  });
  for (const name of ['a.json', 'b.ts']) {
    expect((await loadConfig(join(root, name))).options.start).toEqual([{ kind: 'type', text: 'Café’s €' }]);
  }
});

test("a script loads with its project's packages and its own address, and writes nothing in its folder", async () => {
  const root = await project({
    'node_modules/rates/package.json': '{ "exports": { "import": "./esm.mjs", "require": "./none.js" } }',
    'node_modules/rates/esm.mjs': 'export default [60, 90];',
    'node_modules/cycles/index.js': 'module.exports = 7;',
    'level.txt': 'key Enter',
    'loop-audit.config.js': `import { readFileSync } from 'fs'; import rates from 'rates'; import cycles from 'cycles';
      export default { rates, cycles, start: readFileSync(new URL('level.txt', import.meta.url), 'utf8') };`,
  });
  const before = await stat(root, { bigint: true });
  const { options } = await loadConfig(findConfig(root));
  expect(options).toMatchObject({ rates: [60, 90], cycles: 7, start: [{ kind: 'key' }] });
  expect((await stat(root, { bigint: true })).mtimeNs).toBe(before.mtimeNs);
});

test('numbers in quotes and a code fence make no difference', async () => {
  const root = await project({ 'a.json': '```json\n{ "rates": ["60", "144"], "cycles": "5" }\n```\n' });
  expect((await loadConfig(join(root, 'a.json'))).options).toEqual({ rates: [60, 144], cycles: 5 });
});
