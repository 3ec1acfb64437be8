import { type Leg, legsOf } from '../../analysis/legs.ts';
import { type Pace, paceOf } from '../../analysis/pace.ts';
import { extentOf, TRAVEL_PX } from '../../analysis/path.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Round, Run } from '../../model/recordings/format-1.ts';

/** A leg of the baseline, timed in each of the other runs where it was found. */
export interface Mover {
  leg: Leg;
  phase: number;
  steered: boolean;
  control?: Pace;
  paces: Map<number, Pace>;
}

/** Past this many legs of one look in one phase, more tell nothing new. */
const MAX_LEGS_OF_LOOK = 16;

const timed = new WeakMap<Round, Mover[]>();

function sample(legs: Leg[]): Leg[] {
  const counts = new Map<string, number>();
  return legs.filter(
    ({ track: { look } }) => (counts.set(look, (counts.get(look) ?? 0) + 1).get(look) as number) <= MAX_LEGS_OF_LOOK,
  );
}

/** `steered` holds the looks that the player controls. */
export function moversOf(round: Round, steered: string[]): Mover[] {
  const movers =
    timed.get(round) ??
    round.baseline.motions.flatMap((motion, phase) => {
      const legsIn = (run: Run | undefined): Leg[] => (run?.motions[phase] ? legsOf(run.motions[phase], steered) : []);
      const control = legsIn(round.control);
      const others = round.others.map((run) => ({ rateHz: run.rateHz, legs: legsIn(run) }));
      return sample(legsOf(motion, steered)).map((leg): Mover => {
        const paces = others.flatMap(({ rateHz, legs }): [number, Pace][] => {
          const pace = paceOf(leg, legs);
          return pace ? [[rateHz, pace]] : [];
        });
        return {
          leg,
          phase,
          steered: steered.includes(leg.track.look),
          control: paceOf(leg, control),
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
const isTelling = ({ steered, leg }: Mover): boolean => steered || extentOf(leg) >= TRAVEL_PX;

export const isTimed = (movers: Mover[], rateHz: number): boolean =>
  sum(movers.filter(isTelling).map(({ paces }) => paces.get(rateHz)?.durationMs ?? 0)) >= MIN_TIMED_MS;

/** How far a pace is from the baseline's, as a logarithm, beyond what frames and chance explain. */
export function excessOf({ control }: Mover, { ratio, error }: Pace): number {
  return Math.abs(Math.log(ratio)) - error - 1.5 * Math.abs(Math.log(control?.ratio ?? 1));
}
