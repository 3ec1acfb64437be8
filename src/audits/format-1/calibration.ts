import { commonRatio, SAME_START_PX, speedOfSegment, startGap } from '../../analysis/compare-speeds.ts';
import { segmentsOf } from '../../analysis/segments.ts';
import type { Round, Run } from '../../model/recordings/format-1.ts';
import type { Drift } from './drifts.ts';
import { moversOf } from './movers.ts';

/** Whether the drift is mostly gone when the game has the rate from its first frame: it measures the display once. */
export function calibrates({ movers, ratios }: Drift, booted: Run | undefined, steered: string[]): boolean {
  const switched = booted && ratios.get(booted.rateHz);
  if (!switched) return false;
  const paces = movers.flatMap(({ segment, phase }) => {
    const motion = booted.motions[phase];
    const pace = motion && speedOfSegment(segment, segmentsOf(motion, steered));
    // A game that calibrates has kept time until here, so its entities set out from where they do at the reference run.
    return pace && startGap(segment, pace.counterpart) < SAME_START_PX ? pace : [];
  });
  return paces.length >= movers.length / 2 && Math.abs(Math.log(commonRatio(paces))) < Math.abs(Math.log(switched)) / 2;
}

export const bootedRound = ({ baseline, control }: Round, booted: Run[]): Round => ({
  baseline,
  control,
  others: booted,
});

/** An engine that averages its frame times is wrong for a moment after the display changes, and then right again. */
export function recovers(
  { look, movers, worstHz }: Drift,
  round: Round,
  steered: string[],
  tolerance: number,
): boolean {
  const later = moversOf(round, steered).filter(
    ({ segment, phase }) => segment.track.look === look && phase > (movers[0]?.phase ?? 0),
  );
  const paces = later.flatMap((mover) => mover.paces.get(worstHz) ?? []);
  return paces.length > 0 && Math.abs(commonRatio(paces) - 1) <= tolerance;
}
