import { instrument } from '../../src/analysis/blame/instrument.ts';
import { findSites } from '../../src/analysis/blame/sites.ts';
import { observedOf } from '../../src/analysis/blame/suspects.ts';
import { parseFile } from '../../src/analysis/syntax.ts';
import { UNEVEN_BEATS } from '../../src/model/page-api.ts';
import { Clock } from '../../src/page/clock/clock.ts';
import { installHooks } from '../../src/page/hooks.ts';

export const sitesOf = (text) => parseFile(text).flatMap((program) => findSites(program, text));

/**
 * Runs a script that defines `frame(dt)` and `read()`, instrumented, for a second at each rate.
 * An `uneven` rate has the frames of an uneven display. It needs no browser.
 */
export async function playInstrumented(text, ratesHz, remedies = []) {
  const clock = new Clock({
    yield: async () => {},
    report(error) {
      throw error;
    },
    stack: () => '',
  });
  const hooks = installHooks({ clock, options: { rateHz: 60, hooks: true } });
  const sites = sitesOf(text);
  const { frame, read } = new Function(`${instrument(text, sites, 0)}\nreturn { frame, read };`)();
  hooks.setRemedies(remedies, 60);
  for (const rate of ratesHz) {
    const { cycle, mean } = rate.uneven ? UNEVEN_BEATS : { cycle: [1], mean: 1 };
    const rateHz = rate.uneven ?? rate;
    hooks.setRate(rateHz / mean);
    for (let count = 0; count < rateHz / mean; count++) {
      const beats = cycle[count % cycle.length];
      clock.requestFrame(() => frame(beats / rateHz));
      clock.nowMs += (1000 * beats) / rateHz;
      await clock.runFrame(clock.nowMs - 1);
    }
  }
  return { sites, value: read(), tallies: hooks.tallies(), observed: observedOf(hooks.tallies(), sites, 60) };
}
