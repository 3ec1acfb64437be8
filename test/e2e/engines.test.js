import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { expectWithin, rateAudits } from '../support/rates.js';

// The speed at 144 Hz of each faulty page.
const ENGINES = [
  { engine: 'phaser', faults: { faulty: 2.4, limit: 0.8 } },
  { engine: 'pixi', faults: { faulty: 2.4 } },
  { engine: 'three', faults: { faulty: 2.4 } },
  { engine: 'kaplay', faults: { faulty: 2.4 } },
  { engine: 'excalibur', faults: { faulty: 2.4 } },
  { engine: 'matter', faults: { faulty: 2.4 } },
  { engine: 'p5', faults: { faulty: 1.2 } },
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
  test.each(Object.entries(faults))('%s fails at %d times its speed', (page, speed) => {
    const { verdict, metrics } = of[`${engine}-${page}`];
    expect(verdict).toBe('fail');
    expectWithin(metrics.speed[144], speed, 0.05);
  });

  test('the sound page passes', () => {
    expect(of[`${engine}-sound`].verdict).toBe('pass');
  });
});
