import { expect, test } from 'vitest';
import { audit } from '../support/cli.js';
import { reportingSite } from '../support/reporting-site.js';

test.each(['self-aware', 'self-aware-framed'])(
  '%s reads back what it drew, and gets its microtasks and events in time',
  async (page) => {
    const { origin, reports } = await reportingSite('timing');
    await audit(`${origin}/${page}.html`, '--only', 'errors', '--start', 'wait 2000');
    const told = (key) => reports.filter((report) => key in report);

    expect(told('states')).toEqual([
      {
        states: [
          { x: 40, fillStyle: '#0000ff', alpha: 0.5, lineWidth: 7 },
          { x: 40, fillStyle: '#0000ff', alpha: 1, lineWidth: 1 },
          { x: 0, fillStyle: '#ff0000', alpha: 1, lineWidth: 1 },
        ],
      },
    ]);
    // The run that finds out that the game reads pixels is made again, with every draw.
    expect(told('pixel').at(-1)).toEqual({ hit: true, pixel: [0, 0, 255, 255] });
    expect(told('throws')).toEqual([{ throws: true }]);
    expect(told('lateChains')).toEqual([{ lateChains: 0, hashWasPrompt: true }]);
  },
);
