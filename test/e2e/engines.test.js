import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { outcomeOf } from '../support/cli.js';
import { expectWithin, rateAudits } from '../support/rates.js';

// The finding of each faulty page, and its speed at 144 Hz.
const PER_FRAME = { kind: 'per-frame', speed: 2.4 };
const ENGINES = [
  { engine: 'phaser', faults: { faulty: PER_FRAME, limit: { kind: 'limiter', speed: 0.8 } } },
  { engine: 'pixi', faults: { faulty: PER_FRAME } },
  { engine: 'three', faults: { faulty: PER_FRAME } },
  { engine: 'kaplay', faults: { faulty: PER_FRAME } },
  { engine: 'excalibur', faults: { faulty: PER_FRAME } },
  { engine: 'matter', faults: { faulty: PER_FRAME } },
  { engine: 'p5', faults: { faulty: { kind: 'limiter', speed: 1.2 } } },
];

let of;
beforeAll(async () => {
  const sites = await Promise.all(ENGINES.map(({ engine }) => bundle(`engines/${engine}`)));
  const rows = ENGINES.flatMap(({ engine, faults }, at) =>
    [...Object.keys(faults), 'sound'].map((page) => ({
      name: `${engine}-${page}`,
      target: join(sites[at].folder, `${page}.html`),
      start: 'wait 2500',
    })),
  );
  of = await rateAudits(rows).finally(() => Promise.all(sites.map((site) => site.remove())));
}, 900_000);

describe.each(ENGINES)('$engine', ({ engine, faults }) => {
  test.each(Object.entries(faults))('%s fails with %o', (page, { kind, speed }) => {
    const audit = of[`${engine}-${page}`];
    expect(outcomeOf(audit)).toEqual(['fail', kind]);
    expectWithin(audit.metrics.speed[144], speed, 0.05);
  });

  test('the sound page passes', () => {
    expect(of[`${engine}-sound`].verdict).toBe('pass');
  });
});
