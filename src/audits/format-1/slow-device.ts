import { commonRatio } from '../../analysis/compare-speeds.ts';
import type { SlowFrames, SlowRun } from '../../model/recordings/format-1.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { type Judgement, verdictOf } from '../audit.ts';
import { speedFault, spiralFault } from '../slow-device/faults.ts';
import { unplayed } from '../unplayed.ts';

/** A ratio that may be off by more than this share says nothing. */
const MAX_ERROR = 0.15;
/** Half the frames make an entity half or twice as fast. A ratio far beyond that comes from taking one entity for another. */
const MAX_RATIO = 3;

/** The speed of most of what moved. */
function speedOf({ rateHz, paces }: SlowRun) {
  const chosen = paces.filter(({ ratio, error }) => error <= MAX_ERROR && Math.max(ratio, 1 / ratio) < MAX_RATIO);
  const ratio = commonRatio(chosen);
  const pace = chosen.find((each) => each.ratio === ratio);
  return pace ? [{ rateHz, ...pace }] : [];
}

export function judgeSlowFrames(
  gameplay: Gameplay,
  { runs, loop, overload }: SlowFrames,
  thresholds: Record<'speed' | 'catchUpMs', number>,
): Judgement {
  const notPlayed = unplayed(gameplay);
  if (notPlayed) return notPlayed;

  const speeds = runs.flatMap(speedOf);
  const described = speeds.map(({ rateHz, ratio }) => `${ratio.toFixed(2)}x at ${rateHz} fps`).join(', ');
  const [worst] = speeds
    .filter(({ ratio, error }) => Math.abs(ratio - 1) > thresholds.speed + error * ratio)
    .sort((a, b) => Math.abs(b.ratio - 1) - Math.abs(a.ratio - 1));
  const faults = overload ? spiralFault(overload, thresholds.catchUpMs, loop) : [];
  if (worst) faults.unshift({ ...speedFault('The game', worst, described), entity: worst.look, source: loop });
  const metrics = {
    speed: Object.fromEntries(speeds.map(({ rateHz, ratio }) => [rateHz, Number(ratio.toFixed(2))])),
    stepsPerFrame: overload?.stepsPerFrame,
  };
  const untimed = runs.map(({ rateHz }) => rateHz).filter((hz) => !speeds.some(({ rateHz }) => rateHz === hz));
  const where = speeds.length > 0 ? ` at ${untimed.join(', ')} fps` : '';
  const whyIncomplete =
    speeds.length === 0 || untimed.length > 0
      ? `Nothing went the same way twice${where}, so speeds cannot be compared. Pass --start steps that end with the game in motion.`
      : undefined;
  // A warning is the worst that this audit finds, so what was not measured cannot outweigh one.
  if (whyIncomplete && faults.length === 0) return { verdict: 'inconclusive', summary: whyIncomplete, metrics };
  return {
    verdict: verdictOf(faults),
    summary: faults[0]?.message ?? `It keeps its speed: ${described}.`,
    faults,
    whyIncomplete,
    metrics,
  };
}
