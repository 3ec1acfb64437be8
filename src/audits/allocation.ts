import { formatAmount, formatBytes } from '../model/format.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, located, verdictOf } from './audit.ts';
import { hotspotTable } from './hotspots.ts';
import { unplayed } from './unplayed.ts';

const ADVICE: Record<string, string> = {
  Phaser:
    'Take bullets and enemies from a Group with get() and return them with killAndHide(); call setText only when the text changes.',
  PixiJS: 'Keep sprites and hide them, build a Graphics once and move it, and set a Text only when it changes.',
  'three.js':
    'Keep scratch vectors and matrices outside the loop and fill them with set() or copy(); never clone() in a frame.',
  React: 'Keep what changes in each frame in a ref, not in state.',
};
const GENERAL_ADVICE =
  'Reuse objects with Pool from loop-audit/kit, and change arrays in place: map, filter, slice and spread each make a new one.';

export const allocation = defineAudit({
  id: 'allocation',
  question: 'How much garbage does a frame make, and where?',
  needs: ['gameplay', 'garbage'],
  thresholds: {
    bytesPerFrame: { value: 100_000, about: 'The most that a frame may allocate on the JavaScript heap' },
  },
  judge({ gameplay, garbage }, thresholds) {
    const excuse = unplayed(gameplay);
    if (excuse) return excuse;
    const { frames, pausesMs, hotspots } = garbage;
    const bytesPerFrame = Math.round(garbage.bytes / frames);
    const longestPauseMs = Math.round(Math.max(0, ...pausesMs) * 10) / 10;
    const measured = `${formatBytes(bytesPerFrame)} a frame, or ${formatBytes(bytesPerFrame * 60)} a second`;
    const faults: Fault[] = [];
    if (bytesPerFrame > thresholds.bytesPerFrame) {
      faults.push({
        kind: 'garbage-per-frame',
        level: 'warn',
        message: 'Every frame makes much garbage, and collecting it interrupts play.',
        measured,
        expected: `at most ${formatBytes(thresholds.bytesPerFrame)} a frame`,
        magnitude: bytesPerFrame,
        source: hotspots[0]?.source,
        related: located(hotspots.slice(1, 3).map(({ name, source }) => ({ label: `Also in ${name}`, source }))),
        fix: [GENERAL_ADVICE, ...gameplay.engines.flatMap((engine) => ADVICE[engine] ?? [])].join(' '),
      });
    }
    const pauses = pausesMs.length > 0 ? `; the longest collection took ${formatAmount(longestPauseMs, 'ms')}` : '';
    return {
      verdict: verdictOf(faults),
      summary: `Play allocates ${measured}${pauses}.`,
      faults,
      metrics: { bytesPerFrame, collections: pausesMs.length, longestPauseMs },
      exhibits: [hotspotTable('Functions that allocate most', hotspots, (share) => formatBytes(share * bytesPerFrame))],
    };
  },
});
