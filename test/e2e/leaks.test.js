import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'heap-snapshot-toolkit';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { audit, blamedLine, cli, fixture, outcomeOf } from '../support/cli.js';
import { BUTTONS, blames, serveLifecycle } from '../support/lifecycle.js';
import { project } from '../support/project.js';

const BRIEF = ['--only', 'leaks', '--play', '700'];
let site;

beforeAll(async () => {
  site = await serveLifecycle();
});
afterAll(() => site.close());

describe('a page with every leak', () => {
  let run;
  beforeAll(async () => {
    run = await audit(`${site.url}/leaks.html?faults=all`, ...BRIEF, ...BUTTONS, '--cycles', '4');
  });

  test('fails', () => {
    expect([run.code, run.audits.leaks.verdict]).toEqual([1, 'fail']);
  });

  test.each([
    ['loop-leak', 'requestAnimationFrame(spin)', '1 more a cycle'],
    ['loop-leak', 'setTimeout(poll, 300)', '1 more a cycle'],
    ['interval-leak', 'enemies++', '4 alive after cycle 4'],
    ['interval-survives', 'pulse = setInterval', '1 alive'],
    ['sound-leak', 'createTone().start()', '1 more a cycle'],
    ['listener-leak', "addEventListener('resize', game.fit.bind(game))", '1 more a cycle'],
    ['observer-leak', 'new ResizeObserver', '1 more a cycle'],
    ['worker-leak', 'new Worker(WORKER_URL).postMessage', '1 more a cycle'],
    ['socket-leak', 'new WebSocket', 'in cycle 256'],
    ['blob-url-leak', "'level'.repeat", '50 kB a cycle'],
    ['audio-context-leak', 'new AudioContext().createGain()', '1 more a cycle'],
    ['webgl-context-leak', 'renderers.push', 'in cycle 17'],
    ['gpu-object-leak', 'sharedGl.createTexture()', '262.1 kB a cycle'],
    ['node-leak', "createElement('output')", '1 more a cycle'],
    ['detached-node-leak', "const backdrop = document.createElement('canvas')", '4.19 MB a cycle'],
    ['buffer-leak', 'new Float32Array(100_000)', '400 kB a cycle'],
    ['wasm-memory-leak', 'modules.push', '2.1 MB a cycle'],
  ])('reports a %s at %s', (kind, line, measured) => {
    const finding = run.audits.leaks.findings.find((one) => one.kind === kind && blamedLine(one).includes(line));
    expect(finding).toMatchObject({ level: 'fail', measured: expect.stringContaining(measured) });
  });
});

test('the sound twins pass, a cache that levels off among them', async () => {
  const { code, audits } = await audit(`${site.url}/leaks.html`, ...BRIEF, ...BUTTONS, '--cycles', '6');
  expect(blames(audits.leaks)).toEqual([]);
  expect([code, audits.leaks.verdict, audits.leaks.metrics.heapBytes.length]).toEqual([0, 'pass', 6]);
});

test('10 kB a cycle is traced to its variable, and a snapshot is saved on request', async () => {
  const out = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
  onTestFinished(() => rm(out, { recursive: true }));
  const options = [...BRIEF, ...BUTTONS, '--cycles', '10', '--heap-snapshot', '--out', out];
  const { audits } = await audit(`${site.url}/leaks.html?faults=heap`, ...options);
  expect(blames(audits.leaks)).toEqual([['heap-growth', 'fail', 'replays.push(new Replay());']]);
  const [{ retainers, magnitude }] = audits.leaks.findings;
  expect(retainers).toEqual(['replays[…]', 'Replay']);
  expect(magnitude / 10_000).toBeCloseTo(1, 1);

  const snapshot = await parse(createReadStream(join(out, audits.leaks.metrics.snapshotFile), 'utf8'));
  expect(snapshot.idsOfObjectsWithName('Replay').length).toBeGreaterThanOrEqual(10);
});

test('in a heap too large for snapshots, growth is traced to the line that allocates it', async () => {
  const page = `${site.url}/leaks.html?alone&faults=heap&ballast=305`;
  const { audits, result } = await audit(page, ...BRIEF, ...BUTTONS, '--cycles', '6', '--heap-snapshot');
  expect(result.notes).toContainEqual(expect.stringContaining('the limit for a snapshot is 300 MB'));
  expect(audits.leaks.findings).toMatchObject([
    { kind: 'heap-growth', level: 'fail', source: { file: 'leaks/heap.js' } },
  ]);
});

test('a cache that levels off passes in such a heap too', async () => {
  const { audits } = await audit(`${site.url}/leaks.html?ballast=80`, ...BRIEF, ...BUTTONS, '--cycles', '6');
  expect(audits.leaks.metrics.heapBytes[0]).toBeGreaterThan(80e6);
  expect([audits.leaks.verdict, blames(audits.leaks)]).toEqual(['pass', []]);
});

test.each([
  ['what is freed once hides no leak', '?faults=kept', 'fail', [['heap-growth', 'fail', 'replays.push(record());']]],
  ['a list that is emptied now and then passes', '', 'pass', []],
])('%s', async (_, query, verdict, blamed) => {
  const { audits } = await audit(`${site.url}/falls.html${query}`, ...BRIEF, '--cycles', '6');
  expect([audits.leaks.verdict, blames(audits.leaks)]).toEqual([verdict, blamed]);
});

test("growth in a worker's heap is traced too", async () => {
  const { audits } = await audit(`${site.url}/leaks.html?faults=workerHeap`, ...BRIEF, ...BUTTONS, '--cycles', '4');
  expect(audits.leaks.findings).toMatchObject([
    { kind: 'heap-growth', entity: 'remembered', source: { file: 'leaks/worker.js' } },
  ]);
});

describe('with no steps given', () => {
  const options = [...BRIEF, '--cycles', '4'];

  test('each game of a hub is found, and a way out of it', async () => {
    const out = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
    onTestFinished(() => rm(out, { recursive: true }));
    const hub = fixture('lifecycle/hub.html');
    const { code, stdout } = await cli([hub, '--all-games', '--local-only', '--json', '--out', out, ...options]);
    const games = JSON.parse(stdout).results.map(({ name, audits: [leaks] }) => [
      name,
      leaks.verdict,
      leaks.metrics.unmount,
    ]);
    expect(games).toEqual([
      ['tidy', 'pass', 'click a[href="#"]'],
      ['messy', 'fail', "the browser's Back button"],
    ]);
    expect(code).toBe(1);
  });

  test('a game that throws as it opens stays on the list, and does not pass', async () => {
    const args = ['--all-games', '--local-only', '--json', '--out', await project(), '--only', 'errors'];
    const { stdout } = await cli([fixture('lifecycle/hub.html?faults=broken'), ...args]);
    const outcomes = JSON.parse(stdout).results.map(({ name, audits }) => [name, outcomeOf(audits[0])]);
    expect(Object.fromEntries(outcomes)).toEqual({
      tidy: ['pass'],
      messy: ['pass'],
      broken: ['warn', 'uncaught-error'],
    });
  });

  test("a game's own route is left and entered again", async () => {
    const { audits } = await audit(fixture('lifecycle/hub.html#tidy'), ...options);
    expect(audits.leaks).toMatchObject({ verdict: 'pass', metrics: { cycles: 4, mount: 'click a[href="#tidy"]' } });
  });

  test('a page whose only way out is another page is skipped, with the options to pass', async () => {
    const { code, audits } = await audit(fixture('lifecycle/one-game.html'), ...options);
    expect([code, audits.leaks.verdict]).toEqual([3, 'skipped']);
    expect(audits.leaks.summary).toContain('--mount');
  });
});
