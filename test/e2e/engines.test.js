import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { audit } from '../support/cli.js';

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

describe.each(ENGINES)('$engine', ({ engine, faults }) => {
  let site;
  beforeAll(async () => {
    site = await bundle(`engines/${engine}`);
  });
  afterAll(() => site.remove());

  async function measure(page) {
    const args = ['--only', 'refresh-rate', '--rates', '60,144', '--start', 'wait 2500'];
    return (await audit(join(site.folder, `${page}.html`), ...args)).audits['refresh-rate'];
  }

  test.each(Object.entries(faults))('%s fails at %d times its speed', async (page, speed) => {
    const { verdict, metrics } = await measure(page);
    expect(verdict).toBe('fail');
    expect(Math.abs(metrics.speed[144] / speed - 1)).toBeLessThan(0.05);
  });

  test('the sound page passes', async () => {
    expect((await measure('sound')).verdict).toBe('pass');
  });
});
