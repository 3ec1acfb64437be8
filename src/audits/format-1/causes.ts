import { changesBetween } from '../../analysis/path.ts';
import type { Segment } from '../../analysis/segments.ts';
import { median } from '../../analysis/statistics.ts';
import type { Cause } from '../refresh-rate/advice.ts';
import type { Drift } from './drifts.ts';

const CLOSE = 0.07;

/** How many times a second an entity moved while it was moving. */
function updatesPerSecond({ track, timesMs }: Segment): number {
  const [fromMs, toMs] = [timesMs[0] as number, Math.min(timesMs.at(-1) as number, (timesMs[0] as number) + 500)];
  return (1000 * changesBetween(track, fromMs, toMs)) / (toMs - fromMs);
}

export const updatesAt = ({ movers }: Drift, rateHz: number): number =>
  median(movers.flatMap(({ paces }) => paces.get(rateHz)?.counterpart ?? []).map(updatesPerSecond));

/** Reads the cause from how the speed goes with the rate. */
export function causeOf(drift: Drift, baselineHz: number): Cause {
  const { ratios, worstHz, movers } = drift;
  const follows = (power: number): boolean =>
    [...ratios].every(([rateHz, ratio]) => Math.abs(Math.log(ratio) - power * Math.log(rateHz / baselineHz)) < CLOSE);
  if (follows(1)) return 'per-frame';
  if (follows(0.5)) return 'half-dt';
  const updates = updatesAt(drift, worstHz);
  const usualUpdates = median(movers.map(({ segment }) => updatesPerSecond(segment)));
  if (
    updates < 0.85 * worstHz &&
    Math.abs(Math.log(updates / usualUpdates / (ratios.get(worstHz) as number))) < 2 * CLOSE
  )
    return 'limiter';
  const { xs = [], ys = [] } = movers[0]?.paces.get(worstHz)?.counterpart ?? {};
  const isWhole = (values: number[]): boolean =>
    values.every(
      (value) =>
        Math.abs(((value - (values[0] as number)) % 1) * (1 - Math.abs((value - (values[0] as number)) % 1))) < 0.02,
    );
  if (follows(-1)) return 'slower';
  return isWhole(xs) && isWhole(ys) ? 'rounding' : 'step-dependent';
}
