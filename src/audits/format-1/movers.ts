import { type SegmentSpeed, speedOfSegment } from '../../analysis/compare-speeds.ts';
import { extentOf, TRAVEL_PX } from '../../analysis/path.ts';
import { type Segment, segmentsOf } from '../../analysis/segments.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Round, Run } from '../../model/recordings/format-1.ts';

/** A segment of the reference run, timed in each of the other runs where it was found. */
export interface Mover {
  segment: Segment;
  phase: number;
  steered: boolean;
  control?: SegmentSpeed;
  paces: Map<number, SegmentSpeed>;
}

/** Past this many segments of one look in one phase, more tell nothing new. */
const MAX_SEGMENTS_OF_LOOK = 16;

const timed = new WeakMap<Round, Mover[]>();

function sample(segments: Segment[]): Segment[] {
  const counts = new Map<string, number>();
  return segments.filter(
    ({ track: { look } }) =>
      (counts.set(look, (counts.get(look) ?? 0) + 1).get(look) as number) <= MAX_SEGMENTS_OF_LOOK,
  );
}

/** `steered` holds the looks that the player controls. */
export function moversOf(round: Round, steered: string[]): Mover[] {
  const movers =
    timed.get(round) ??
    round.baseline.motions.flatMap((motion, phase) => {
      const segmentsIn = (run: Run | undefined): Segment[] =>
        run?.motions[phase] ? segmentsOf(run.motions[phase], steered) : [];
      const control = segmentsIn(round.control);
      const others = round.others.map((run) => ({ rateHz: run.rateHz, segments: segmentsIn(run) }));
      return sample(segmentsOf(motion, steered)).map((segment): Mover => {
        const paces = others.flatMap(({ rateHz, segments }): [number, SegmentSpeed][] => {
          const pace = speedOfSegment(segment, segments);
          return pace ? [[rateHz, pace]] : [];
        });
        return {
          segment,
          phase,
          steered: steered.includes(segment.track.look),
          control: speedOfSegment(segment, control),
          paces: new Map(paces),
        };
      });
    });
  timed.set(round, movers);
  return movers;
}

/** A pass rests on at least this much motion at every rate. */
const MIN_TIMED_MS = 200;

/** A bobbing pickup that keeps time says nothing of the game. */
const isTelling = ({ steered, segment }: Mover): boolean => steered || extentOf(segment) >= TRAVEL_PX;

export const isTimed = (movers: Mover[], rateHz: number): boolean =>
  sum(movers.filter(isTelling).map(({ paces }) => paces.get(rateHz)?.durationMs ?? 0)) >= MIN_TIMED_MS;

/** How far a pace is from the reference run's, as a logarithm, beyond what frames and chance explain. */
export function excessOf({ control }: Mover, { ratio, error }: SegmentSpeed): number {
  return Math.abs(Math.log(ratio)) - error - 1.5 * Math.abs(Math.log(control?.ratio ?? 1));
}
