import { median, quantile, sum } from '../analysis/statistics.ts';
import { formatAmount } from '../model/format.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { hotspotTable } from './hotspots.ts';
import { unplayed } from './unplayed.ts';

const ms = (value: number): string => formatAmount(value, 'ms');
const tenths = (value: number): number => Math.round(value * 10) / 10;

export const frameBudget = defineAudit({
  id: 'frame-budget',
  question: "Does a frame's script fit 16.7 ms on an old laptop?",
  needs: ['gameplay', 'frameCost'],
  thresholds: {
    budgetMs: { value: 16.7, about: 'The script time that 95% of frames must stay within' },
    slowdown: { value: 3, about: 'How many times slower than the reference machine the old laptop is' },
  },
  judge({ gameplay, frameCost: { scriptMs, drawCalls, machineSpeed, hotspots } }, { budgetMs, slowdown }) {
    const excuse = unplayed(gameplay);
    if (excuse) return excuse;
    if (scriptMs.length === 0) {
      return {
        verdict: 'inconclusive',
        summary:
          'No frame could be timed. If play ended at once, pass other --start steps; if the loop runs on postMessage, pass --skip frame-budget.',
      };
    }
    const timesMs = scriptMs.map((realMs) => realMs * machineSpeed * slowdown);
    const p50 = tenths(median(timesMs));
    const p95 = tenths(quantile(timesMs, 0.95));
    const worst = tenths(Math.max(...timesMs));
    const measured = `${ms(p50)} in a typical frame, ${ms(p95)} at the 95th percentile and ${ms(worst)} at worst`;
    const faults: Fault[] = [];
    if (p95 > budgetMs) {
      const late = Math.round((100 * timesMs.filter((timeMs) => timeMs > budgetMs).length) / timesMs.length);
      faults.push({
        kind: 'over-budget',
        level: 'warn',
        message: `On an old laptop, script alone would make ${late}% of frames late.`,
        measured: `${measured}, with ${gameplay.entities} objects on screen`,
        expected: `at most ${ms(budgetMs)} at the 95th percentile`,
        magnitude: p95,
        source: hotspots[0]?.source,
        fix:
          p50 > budgetMs
            ? 'Start with the hottest function. Test only neighbours for collisions (a grid), skip what is off screen, and compute once what does not change.'
            : 'Only some frames are slow. Spread that work, such as path finding or spawning, over several frames, or move it to a worker.',
      });
    }
    const meanMs = sum(timesMs) / timesMs.length;
    return {
      verdict: verdictOf(faults),
      summary: `On an old laptop, script would take ${measured}. Rendering is not measured.`,
      faults,
      metrics: {
        p50Ms: p50,
        p95Ms: p95,
        worstMs: worst,
        entities: gameplay.entities,
        drawCalls: median(drawCalls),
        slowdown: tenths(machineSpeed * slowdown),
      },
      exhibits: [
        {
          type: 'chart',
          title: 'Script time on an old laptop',
          xLabel: 'Frame',
          yLabel: 'Script',
          yUnit: 'ms',
          series: [{ label: 'Script', x: [...timesMs.keys()], y: timesMs.map(tenths) }],
        },
        hotspotTable('Hottest functions', hotspots, (share) => ms(share * meanMs)),
      ],
    };
  },
});
