import type { Shake } from '../../analysis/shaking.ts';
import type { Overload } from '../../model/recordings/slow-play.ts';
import type { Fault } from '../../model/result.ts';
import type { SourceSite } from '../../model/source.ts';

export const speedFault = (
  subject: string,
  { ratio, rateHz }: { ratio: number; rateHz: number },
  measured: string,
): Fault => ({
  kind: ratio < 1 ? 'slow-motion' : 'speed-up',
  level: 'warn',
  message: `${subject} runs at ${ratio.toFixed(2)} times its speed on a device that manages ${rateHz} fps.`,
  measured,
  expected: '1.00x',
  magnitude: Math.abs(ratio - 1),
  fix: 'Let a late frame make up its time: run several fixed steps in it, or clamp dt no lower than 100 ms.',
});

export const shakeFault = ({ look, rateHz, px }: Shake, source?: SourceSite): Fault => ({
  kind: 'shaking',
  level: 'warn',
  message: `At ${rateHz} fps, ${look} overshoots in each frame and shakes.`,
  measured: `${px.toFixed(1)} px to and fro in each frame`,
  expected: 'even motion, as at the reference rate',
  magnitude: px,
  entity: look,
  source,
  fix: 'Ease by a share that cannot pass 1: x += (target - x) * (1 - Math.exp(-dt / seconds)). Give a spring fixed steps.',
});

export function spiralFault(
  { stepMs, costMs, stepsPerFrame }: Overload,
  frameMs: number,
  source?: SourceSite,
): Fault[] {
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
