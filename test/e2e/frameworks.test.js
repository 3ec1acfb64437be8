import { expect, test } from 'vitest';
import { audit } from '../support/cli.js';
import { built, coldDevServer } from '../support/frameworks.js';

/** Each project has the base path /arcade, a menu, and a route with a game that moves by the frame. */
const PROJECTS = ['vite', 'sveltekit', 'next'];

async function expectMeasured(target) {
  const { audits } = await audit(target, '--only', 'refresh-rate,errors', '--rates', '60,120');
  expect([audits['refresh-rate'].verdict, audits.errors.summary]).toEqual([
    'fail',
    'No uncaught error and no missing file.',
  ]);
  expect(audits['refresh-rate'].findings[0].kind).toBe('per-frame');
  expect(audits['refresh-rate'].metrics.speed[120]).toBeCloseTo(2, 1);
}

test.each(PROJECTS)('a %s project is audited from its build folder', async (name) => {
  await expectMeasured(await built(name));
});

test.each(PROJECTS)('a %s project is audited from a cold dev server', async (name) => {
  await expectMeasured(`${await coldDevServer(name)}/arcade/`);
});
