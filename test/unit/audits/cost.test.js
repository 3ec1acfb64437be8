import { describe, expect, test } from 'vitest';
import { frameBudget } from '../../../src/audits/frame-budget.ts';
import { offline } from '../../../src/audits/offline.ts';
import { weight } from '../../../src/audits/weight.ts';

const PLAYING = { state: 'playing', controls: [{ look: 'ship', otherLooks: [] }], engines: [], entities: 40 };

function judge(audit, recordings, gameplay = {}) {
  const thresholds = Object.fromEntries(Object.entries(audit.thresholds).map(([name, { value }]) => [name, value]));
  return audit.judge({ gameplay: { ...PLAYING, ...gameplay }, ...recordings }, thresholds);
}

describe('frame-budget', () => {
  const costing = (scriptMs, machineSpeed) =>
    judge(frameBudget, { frameCost: { scriptMs, machineSpeed, drawCalls: [], hotspots: [] } });

  test('one game gets one figure from a slow and a fast machine', () => {
    expect([costing([12], 0.5), costing([3], 2)].map(({ verdict, metrics }) => [verdict, metrics.p95Ms])).toEqual([
      ['warn', 18],
      ['warn', 18],
    ]);
  });

  test('one slow frame in a hundred is no warning, and one in ten is', () => {
    const slowEvery = (period) => Array.from({ length: 100 }, (_, frame) => (frame % period === 0 ? 20 : 1));
    expect([100, 10].map((period) => costing(slowEvery(period), 1).verdict)).toEqual(['pass', 'warn']);
  });
});

describe('weight', () => {
  const file = (name, transferBytes, more) => ({
    url: `http://game.test/${name}`,
    type: 'Script',
    outcome: 'loaded',
    status: 200,
    bytes: 0,
    transferBytes,
    ...more,
  });
  const loading = (...requests) => ({ loading: { requests } });

  test('a file counts once, an open stream as far as it got, and an error page not at all', () => {
    const stream = file('music', 0, { outcome: 'pending', bytes: 30 });
    const { metrics } = judge(weight, loading(file('a', 100), file('a', 0), file('b', 7, { status: 404 }), stream));
    expect(metrics).toEqual({ bytesBeforePlay: 130, files: 2 });
  });

  test('short of gameplay it can warn but not pass', () => {
    const verdictAt = (bytes) => judge(weight, loading(file('a', bytes)), { state: 'not-reached' }).verdict;
    expect([verdictAt(100), verdictAt(9e6)]).toEqual(['inconclusive', 'warn']);
  });
});

describe('offline', () => {
  function verdictOf(up, down, url = 'http://game.test/api/save') {
    const run = (moving) => ({ moving, stored: false });
    const runs = { up: run(up), fail: run(down), hang: run(down) };
    return judge(offline, { outage: { playedMs: 3000, calls: [{ method: 'POST', url }], runs } }).verdict;
  }

  test('a backdrop that still moves is not play', () => {
    expect(verdictOf(['ship', 'rock', 'star'], ['star'])).toBe('warn');
  });

  test("things that only the server's answer brings are not missed", () => {
    expect(verdictOf(['ship', 'ghost', 'rival'], ['ship'])).toBe('pass');
  });

  test('a game that did not restart with the server up does not pass', () => {
    expect(verdictOf(['star'], ['star'])).toBe('inconclusive');
  });
});
