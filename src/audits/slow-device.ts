import { commonRatio } from '../analysis/pace.ts';
import type { Overload, SlowRun } from '../model/recordings/slow-frames.ts';
import type { Fault } from '../model/result.ts';
import type { SourceSite } from '../model/source.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { unplayed } from './unplayed.ts';

/** A ratio that may be off by more than this share says nothing. */
const MAX_ERROR = 0.15;
/** Half the frames make a thing half or twice as fast. A ratio far beyond that comes from taking one thing for another. */
const MAX_RATIO = 3;

/** The speed of most of what moved. */
function speedOf({ rateHz, paces }: SlowRun) {
  const chosen = paces.filter(({ ratio, error }) => error <= MAX_ERROR && Math.max(ratio, 1 / ratio) < MAX_RATIO);
  const ratio = commonRatio(chosen);
  const pace = chosen.find((each) => each.ratio === ratio);
  return pace ? [{ rateHz, ...pace }] : [];
}

function spiralFault({ stepMs, costMs, stepsPerFrame }: Overload, frameMs: number, source?: SourceSite): Fault[] {
  const worstMs = Math.max(...stepsPerFrame) * stepMs;
  if (worstMs <= frameMs) return [];
  return [
    {
      kind: 'spiral',
      level: 'warn',
      message:
        'When steps cost more than they simulate, each frame runs more of them than the last, and the game locks up.',
      measured: `${stepsPerFrame.join(', ')} steps a frame at ${Math.round(costMs)} ms a step`,
      expected: `at most ${Math.round(frameMs / stepMs)} steps a frame`,
      magnitude: worstMs,
      source,
      fix: 'Run at most 5 steps a frame and drop the time that is still owed.',
    },
  ];
}

export const slowDevice = defineAudit({
  id: 'slow-device',
  question: 'Does it keep its speed at 30 and 40 fps, and avoid a spiral when steps cost more than a frame?',
  needs: ['gameplay', 'slowFrames'],
  thresholds: {
    speed: { value: 0.1, about: 'Speed may differ from the baseline by this share' },
    catchUpMs: { value: 400, about: 'The most play, in milliseconds, that one frame may run under load' },
  },
  judge({ gameplay, slowFrames: { runs, loop, overload } }, thresholds) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;

    const speeds = runs.flatMap(speedOf);
    const described = speeds.map(({ rateHz, ratio }) => `${ratio.toFixed(2)}x at ${rateHz} fps`).join(', ');
    const [worst] = speeds
      .filter(({ ratio, error }) => Math.abs(ratio - 1) > thresholds.speed + error * ratio)
      .sort((a, b) => Math.abs(b.ratio - 1) - Math.abs(a.ratio - 1));
    const faults = overload ? spiralFault(overload, thresholds.catchUpMs, loop) : [];
    if (worst) {
      faults.unshift({
        kind: worst.ratio < 1 ? 'slow-motion' : 'speed-up',
        level: 'warn',
        message: `The game runs at ${worst.ratio.toFixed(2)} times its speed on a device that manages ${worst.rateHz} fps.`,
        measured: described,
        expected: '1.00x',
        magnitude: Math.abs(worst.ratio - 1),
        entity: worst.look,
        source: loop,
        fix: 'Let a late frame make up its time: run several fixed steps in it, or clamp dt no lower than 100 ms.',
      });
    }
    const metrics = {
      speed: Object.fromEntries(speeds.map(({ rateHz, ratio }) => [rateHz, Number(ratio.toFixed(2))])),
      stepsPerFrame: overload?.stepsPerFrame,
    };
    const untimed = runs.map(({ rateHz }) => rateHz).filter((hz) => !speeds.some(({ rateHz }) => rateHz === hz));
    const where = speeds.length > 0 ? ` at ${untimed.join(', ')} fps` : '';
    const doubt =
      speeds.length === 0 || untimed.length > 0
        ? `Nothing went the same way twice${where}, so speeds cannot be compared. Pass --start steps that end with the game in motion.`
        : undefined;
    // A warning is the worst that this audit finds, so what was not measured cannot outweigh one.
    if (doubt && faults.length === 0) return { verdict: 'inconclusive', summary: doubt, metrics };
    return {
      verdict: verdictOf(faults),
      summary: faults[0]?.message ?? `It keeps its speed: ${described}.`,
      faults,
      doubt,
      metrics,
    };
  },
});
