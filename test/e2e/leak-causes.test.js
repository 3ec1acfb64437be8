import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { audit, fixture } from '../support/cli.js';
import { blames } from '../support/lifecycle.js';

const BRIEF = ['--only', 'leaks', '--cycles', '5', '--play', '700'];
const leaksOf = async (faults, ...options) =>
  (await audit(fixture(`lifecycle/causes.html?faults=${faults}`), ...BRIEF, ...options)).audits.leaks;

test('a clean-up that is never called is one finding, at the line that starts it all', async () => {
  const leaks = await leaksOf('effect');
  expect(blames(leaks)[0]).toEqual(['loop-leak', 'fail', 'machine.start();']);
  expect(leaks.findings[0].parts.map(({ entity }) => entity)).toEqual([
    'requestAnimationFrame loop',
    'keydown listener on window',
    'keyup listener on window',
  ]);
  expect(leaks.findings[0].certainty).toBeUndefined();
});

test('a history that fills is no leak, and one without a limit is', async () => {
  const [bounded, endless] = await Promise.all([leaksOf('none'), leaksOf('history')]);
  expect([bounded.verdict, blames(bounded)]).toEqual(['pass', []]);
  expect(bounded.metrics.heapBytes.at(-1) - bounded.metrics.heapBytes.at(-2)).toBeGreaterThan(10_000);
  expect(blames(endless)).toEqual([['heap-growth', 'fail', expect.stringContaining('visits.push')]]);
});

test('a loop that only a lost game stops is found', async () => {
  const leaks = await leaksOf('lost', '--play', '8s', '--cycles', '6');
  expect(blames(leaks)).toEqual([['loop-survives', 'fail', 'request = requestAnimationFrame(frame);']]);
});

let minified;
beforeAll(async () => {
  minified = await bundle('lifecycle', { minify: true });
});
afterAll(() => minified.remove());

test("a subscription is blamed, not its emitter, and a minified build gets the author's names", async () => {
  const { leaks } = (await audit(join(minified.folder, 'causes.html?faults=emitter'), ...BRIEF)).audits;
  expect(blames(leaks)).toEqual([['heap-growth', 'fail', "emitter.on('resize', scene.layout);"]]);
  expect(leaks.findings[0]).toMatchObject({ certainty: 'likely', retainers: ['handlers.resize', 'layout()', 'Scene'] });
});
