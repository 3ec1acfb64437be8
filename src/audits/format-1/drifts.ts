import { commonRatio, SAME_START_PX, type SegmentSpeed, startGap } from '../../analysis/compare-speeds.ts';
import { groupBy } from '../../analysis/group-by.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Round } from '../../model/recordings/format-1.ts';
import { excessOf, type Mover, moversOf } from './movers.ts';

/** Entities of one look whose speed depends on the rate. */
export interface Drift {
  look: string;
  movers: Mover[];
  /** Speed over the reference run's, by rate. */
  ratios: Map<number, number>;
  /** The rate at which the evidence is clearest. */
  worstHz: number;
  /** Of the reference run's motion that shows it. */
  durationMs: number;
}

/** A drift in less of a look's motion than this is a chance match among many alike. */
const MIN_SHARE = 0.25;
const LONG_MATCH_MS = 500;
const CROWD = 6;
const CROWD_SHARE = 0.6;
const LARGE_GROUP = 12;
const LARGE_GROUP_SAMPLES = 3;
const CLOSE = 0.03;
const MIN_DURATION_MS = 120;
/** Two rounds agree when their ratios, as logarithms, are within this share of each other. */
const AGREEMENT = 0.45;
/** The second round is held to this share of the tolerance, so that noise does not clear a fault that is just over it. */
export const REPEAT_SHARE = 0.7;

const pacesAt = (movers: Mover[], rateHz: number): SegmentSpeed[] =>
  movers.flatMap(({ paces }) => paces.get(rateHz) ?? []);
const weightOf = (paces: SegmentSpeed[]): number => sum(paces.map(({ durationMs }) => durationMs));

export function ratiosOf(movers: Mover[], ratesHz: number[]): Map<number, number> {
  return new Map(
    ratesHz.flatMap((rateHz): [number, number][] => {
      const paces = pacesAt(movers, rateHz);
      return paces.length > 0 ? [[rateHz, commonRatio(paces)]] : [];
    }),
  );
}

/** Two entities that wander at random go the same way now and then, for a moment. */
const isSameEntity = ({ segment, control }: Mover, { counterpart, durationMs }: SegmentSpeed): boolean =>
  !!control || startGap(segment, counterpart) < SAME_START_PX || durationMs >= LONG_MATCH_MS;

/** Among many alike, such as the strips of a road, some are matched with a neighbour and get any ratio at all. */
function isConvincing(off: SegmentSpeed[], all: SegmentSpeed[], perFrame: number): boolean {
  const ratio = commonRatio(off);
  if (all.length < CROWD) return weightOf(off) >= MIN_SHARE * weightOf(all);
  const agreeing = off.filter((pace) => Math.abs(Math.log(pace.ratio / ratio)) <= pace.error + CLOSE);
  const isPerFrame = Math.abs(Math.log(ratio / perFrame)) <= 2 * CLOSE;
  return weightOf(agreeing) >= (isPerFrame ? MIN_SHARE : CROWD_SHARE) * weightOf(all);
}

/** In a large group that runs have reached in different states, one or two go the same way at another speed by chance. */
const isLostInGroup = (off: Mover[], movers: Mover[], phase: number): boolean =>
  phase > 0 &&
  off.length < LARGE_GROUP_SAMPLES &&
  new Set(movers.map(({ segment }) => segment.track)).size >= LARGE_GROUP;

function driftOf(look: string, all: Mover[], [baselineHz = 0, ...ratesHz]: number[], floor: number): Drift | undefined {
  // Once runs have drifted apart, later phases begin from other states, so the first phase to show it speaks alone.
  for (const [phase, movers] of groupBy(all, (mover) => mover.phase)) {
    // What kept time until now speaks against it, unless the player does something new.
    const witnesses = all.filter((mover) => mover.phase === phase || (mover.phase < phase && !mover.steered));
    const [worst] = ratesHz
      .flatMap((rateHz) =>
        [1, -1].map((side) => {
          const off = movers.filter((mover) => {
            const pace = mover.paces.get(rateHz);
            return (
              pace &&
              isSameEntity(mover, pace) &&
              Math.sign(Math.log(pace.ratio)) === side &&
              excessOf(mover, pace) > floor
            );
          });
          const paces = pacesAt(off, rateHz);
          const durationMs = weightOf(paces);
          const counts =
            durationMs >= MIN_DURATION_MS &&
            !isLostInGroup(off, movers, phase) &&
            isConvincing(paces, pacesAt(witnesses, rateHz), rateHz / baselineHz);
          return {
            rateHz,
            off,
            durationMs,
            size: counts ? Math.abs(Math.log(commonRatio(paces))) * Math.sqrt(durationMs) : 0,
          };
        }),
      )
      .sort((a, b) => b.size - a.size);
    if (worst?.size)
      return {
        look,
        movers: worst.off,
        ratios: ratiosOf(worst.off, ratesHz),
        worstHz: worst.rateHz,
        durationMs: worst.durationMs,
      };
  }
  return undefined;
}

/** What looks wrong in one round. `tolerance` is a share: 0.05 is 5%. */
export function driftsIn(round: Round, steered: string[], tolerance: number): Drift[] {
  const ratesHz = [round.baseline, ...round.others].map(({ rateHz }) => rateHz);
  return [...groupBy(moversOf(round, steered), ({ segment }) => segment.track.look)]
    .flatMap(([look, movers]) => driftOf(look, movers, ratesHz, Math.log(1 + tolerance)) ?? [])
    .sort((a, b) => b.durationMs - a.durationMs);
}

export const isAlike = (a: number, b: number): boolean =>
  Math.abs(Math.log(a / b)) <= AGREEMENT * Math.max(Math.abs(Math.log(a)), Math.abs(Math.log(b)));

/** Whether `other` is off in the same way, at the rate at which the first is clearest. */
export const driftsLike = ({ ratios, worstHz }: Drift, other: Drift): boolean =>
  isAlike(ratios.get(worstHz) as number, other.ratios.get(worstHz) ?? 1);

/** The first round's drifts that the second, with other random numbers, shows again. */
export function confirmedDrifts([first, second]: Round[], steered: string[], tolerance: number): Drift[] {
  if (!first || !second) return [];
  const again = driftsIn(second, steered, tolerance * REPEAT_SHARE);
  // Random looks, such as a colour for each car, are others in the second round.
  const looks = new Set(
    moversOf(second, steered)
      .filter(({ paces }) => paces.size > 0)
      .map(({ segment }) => segment.track.look),
  );
  return driftsIn(first, steered, tolerance).filter((drift) =>
    again.some((other) => (other.look === drift.look || !looks.has(drift.look)) && driftsLike(other, drift)),
  );
}
