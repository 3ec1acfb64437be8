import type { Pairs } from '../../model/recordings/timed-play.ts';
import { median } from '../statistics.ts';
import { behavioursIn } from './behaviour.ts';
import { isCameras } from './camera.ts';
import { type Comparison, compare, isAlike, keepsTime, offBy } from './compare.ts';
import { isGameplay, type Role, roleOf } from './roles.ts';
import { scrollSpeedOf } from './scenery.ts';
import { keyOf, type Signal, signalsOf, worldSignalsOf } from './signals.ts';

/** A signal, compared across rates. */
export interface Assessed extends Signal, Comparison {
  role: Role;
  /** The game lists it in `window.loopAudit.entities`. */
  isNamed: boolean;
}

export interface Criteria {
  steeredLooks: string[];
  /** As shares: any difference over `warn` is reported, and one in gameplay over `fail` fails. */
  warn: number;
  fail: number;
}

/**
 * In standard deviations. Of some hundred tests in a sound game, one or two reach `promising`, and in one game of
 * hundreds one reaches `certain`. A `suspect` one is repeated in a fresh load, and must reach `repeated` there alone.
 */
export const Z = { promising: 2.2, suspect: 3, certain: 4, repeated: 2.4 };
const LEAST_COUNTED_RATIO = 1.3;
const SAME_SPEED_SHARE = 0.15;
const SCATTER_SHARE = 0.8;

export const toleranceOf = ({ warn, fail }: Criteria): number => Math.min(warn, fail);

export const wouldFail = ({ role, ratio }: Assessed, { fail }: Criteria): boolean =>
  isGameplay(role) && offBy(ratio) > fail;

/** Input comes a frame or two later at a lower rate. That shifts counts and uneven motion a little, and is no fault. */
export function differs(
  { ratio, ratios, scatter, measure, worstHz, readings }: Comparison & Signal,
  criteria: Criteria,
): boolean {
  const blur = measure === 'amount' ? Math.log(LEAST_COUNTED_RATIO) : SCATTER_SHARE * scatter;
  // What is counted in frames goes with the rate. A count that goes against it, at its worst rate or at most, comes from entities that were lost track of.
  const isAgainst = ([rateHz, each]: [number, number]): boolean =>
    each > 1 !== rateHz > (readings[0]?.referenceHz ?? 0);
  const goesAgainst =
    (measure === 'amount' || measure === 'count') &&
    (isAgainst([worstHz, ratio]) || [...ratios].filter(isAgainst).length > ratios.size / 2);
  return offBy(ratio) > toleranceOf(criteria) && Math.abs(Math.log(ratio)) > blur && !goesAgainst;
}

/** Some signals have their role from the company that they keep. */
function recast(assessed: Assessed[], steeredLooks: string[]): void {
  const gameplay = assessed.filter(({ role, quantity }) => isGameplay(role) && quantity !== 'spawn');
  const isAnyTimed = gameplay.some((each) => each.measure !== 'reach' && keepsTime(each));
  const speedOf = ({ readings }: Assessed): number => median(readings.map(({ reference }) => reference));
  const goesWith = (one: Assessed, other: Assessed): boolean =>
    keyOf({ ...one, look: '' }) === keyOf({ ...other, look: '' }) &&
    other.readings.length > 2 &&
    offBy(speedOf(one) / speedOf(other)) < SAME_SPEED_SHARE &&
    isAlike(one, other);
  for (const each of assessed) {
    // A player who stays in the middle of the view is still the game, if nothing else keeps time.
    if (!isAnyTimed && each.role === 'on-the-spot' && each.quantity !== 'turn' && steeredLooks.includes(each.look))
      each.role = 'player';
    // The ground that obstacles stand on is no backdrop.
    if (each.role === 'backdrop' && gameplay.some((other) => goesWith(each, other))) each.role = 'actor';
  }
  for (const spawns of assessed.filter(({ quantity, role }) => quantity === 'spawn' && isGameplay(role))) {
    const motion = assessed.filter(({ look, id, measure }) => look === spawns.look && !id && measure === 'speed');
    if (motion.length > 0 && motion.every(({ role }) => role === 'backdrop')) spawns.role = 'backdrop';
  }
}

export function assess(pairs: Pairs, criteria: Criteria): Assessed[] {
  const { steeredLooks } = criteria;
  const tolerance = toleranceOf(criteria);
  const behaviourOf = behavioursIn(pairs);
  const signals = signalsOf(pairs);
  const cast = {
    steeredLooks,
    playerLayer: behaviourOf(steeredLooks)?.layer ?? Infinity,
    scrollPx: scrollSpeedOf(pairs.windows.map(({ sample }) => sample)),
    isAllInShaders: pairs.windows.every(({ sample }) => sample.entities.length === 0),
  };
  const assessed = signals
    .map((signal): Assessed => {
      const behaviour = behaviourOf(signal.looks, signal.id);
      return {
        ...signal,
        ...compare(signal, tolerance),
        role: roleOf(signal, cast, behaviour),
        isNamed: !!behaviour?.isFromHook,
      };
    })
    .filter(({ role }) => role !== 'meter');
  recast(assessed, steeredLooks);
  if (!assessed.some((each) => isGameplay(each.role) && differs(each, criteria))) return assessed;
  const world = new Map(
    worldSignalsOf(pairs).map((signal) => [keyOf(signal), { ...signal, ...compare(signal, tolerance) }]),
  );
  const belongsToCamera = isCameras(assessed, world, tolerance);
  return assessed.map((each) =>
    isGameplay(each.role) && differs(each, criteria) && belongsToCamera(each) ? { ...each, role: 'camera' } : each,
  );
}

/** One signal with the pairs that have been played since. It keeps its role. */
export function reassess(earlier: Assessed, pairs: Pairs, criteria: Criteria): Assessed {
  const signal = signalsOf(pairs, earlier).find((each) => keyOf(each) === keyOf(earlier)) ?? earlier;
  return { ...earlier, ...signal, ...compare(signal, toleranceOf(criteria)) };
}

/** `run.png 32x32` is `32x32`. */
const withoutFile = (look: string): string => look.replace(/^\S+\.\w+ (?=\d+x\d+$)/, '');

/** A signal's evidence together with that of a fresh load. Nothing if that load had too little of it to tell. */
export function repeatOf(
  first: Assessed,
  repeat: Pairs,
  criteria: Criteria,
): (Comparison & { isRepeated: boolean; readings: number }) | undefined {
  const way = Math.sign(Math.log(first.ratio));
  // Entities have other ids in another load. A sprite may also be first seen in another of its animations.
  const [best] = signalsOf(repeat, first)
    .filter(({ id, look }) => (first.id || !id) && withoutFile(look) === withoutFile(first.look))
    .map((signal) => ({ signal, ...compare(signal, toleranceOf(criteria), [way]) }))
    .filter(({ signal, z }) => signal.look === first.look || z >= Z.suspect)
    .sort((a, b) => b.z - a.z);
  if (!best) return undefined;
  const both = compare({ ...first, readings: [...first.readings, ...best.signal.readings] }, toleranceOf(criteria), [
    way,
  ]);
  return { ...both, readings: best.signal.readings.length, isRepeated: best.z >= Z.repeated && both.z >= Z.certain };
}
