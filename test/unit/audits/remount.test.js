import { expect, test } from 'vitest';
import { remount } from '../../../src/audits/remount.ts';
import { judgementOf, motionOf, PLAYING, siteOf, trackOf, walkers } from '../../support/judged.js';

const MOUNTS = [1, 2, 3, 4, 5];
const FLAT = MOUNTS.map(() => 0);
const leaked = (file, counts = MOUNTS) => ({ kind: 'interval', source: siteOf(file), counts, bytes: FLAT });
const steady = () => walkers({ ship: 1, rock: 1 });

function judge(motionIn, { accounts: resources = [], errors = [], broke, state = 'playing' } = {}) {
  const visits = MOUNTS.map((mount) => ({ motion: motionIn(mount), stages: 1, alive: true }));
  const cycles = { upkeep: { heap: { script: FLAT }, accounts: resources }, visits, errors, broke };
  const remounts = { trials: [{ upset: 'plain', visit: visits[1], loops: [], errors: [], events: [] }] };
  return judgementOf(remount, { gameplay: { ...PLAYING, state }, entrance: {}, mounts: { cycles }, remounts });
}

test('a warning does not hide a cycle that could not be completed', () => {
  const errors = [{ message: 'AbortError: aborted', count: 1, cycle: 2 }];
  expect(judge(steady, { errors }).verdict).toBe('warn');
  expect(judge(steady, { errors, broke: { cycle: 6, reason: '' } })).toMatchObject({
    verdict: 'inconclusive',
    faults: [{ kind: 'error' }],
  });
});

test('mounts in which nothing goes the same way do not pass, unless the game has no loop', () => {
  const astray = (mount) => motionOf([trackOf('ship', (ms) => [Math.cos(mount) * ms, Math.sin(mount) * ms])]);
  expect(judge(steady).verdict).toBe('pass');
  expect(judge(astray)).toMatchObject({ verdict: 'inconclusive', summary: expect.stringContaining('same way') });
  expect(judge(astray, { state: 'no-loop' }).verdict).toBe('pass');
});

test('a leaked interval is not blamed for one thing that is a little faster', () => {
  const faster = (mount) => walkers({ ship: 1, rock: mount > 2 ? 1.15 : 1 });
  expect(judge(faster, { accounts: [leaked('ads.js')] }).faults).toEqual([]);
});

test('one thing that speeds up in step with a leaked interval fails, on that interval', () => {
  const resources = [leaked('ads.js', [11, 12, 13, 14, 15]), leaked('rocks.js')];
  expect(judge((mount) => walkers({ ship: 1, rock: mount }), { accounts: resources })).toMatchObject({
    verdict: 'fail',
    faults: [{ kind: 'speed', source: { file: 'rocks.js' } }],
  });
});

test('a whole world that is faster fails with nothing leaked', () => {
  expect(judge((mount) => walkers(mount > 2 ? { ship: 1.2, rock: 1.2 } : { ship: 1, rock: 1 })).verdict).toBe('fail');
});
