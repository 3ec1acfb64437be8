import { sum } from '../statistics.ts';
import { type Assessed, type Criteria, differs, wouldFail, Z } from './assess.ts';
import { isAlike, keepsTime } from './compare.ts';
import { isAxis } from './reading.ts';
import { isGameplay, type Role } from './roles.ts';

/** A game that is too slow for a minute of play within the time limit must have this much for a pass. */
export const MIN_PLAYED_MS = 20_000;
/** A signal whose pairs agree this well is a good witness of the game's speed. */
const STEADY_SCATTER = 0.15;
/** With less of the steady motion than this going otherwise, a fault is the whole game's. */
const OTHERWISE_SHARE = 0.15;
const ROLE_ORDER: Role[] = ['player', 'readout', 'actor'];

const isOff = (signal: Assessed, criteria: Criteria): boolean => differs(signal, criteria) && signal.z >= Z.suspect;

/** A camera is known to be one only where gameplay keeps time against the scenery. */
const isWitness = ({ role, quantity }: Assessed): boolean =>
  role === 'camera' || (isGameplay(role) && quantity !== 'spawn');

/** It is not known to differ, but would fail if more play bore it out. */
const seemsOff = (signal: Assessed, criteria: Criteria): boolean =>
  differs(signal, criteria) && wouldFail(signal, criteria) && signal.z >= Z.promising;

/** The gameplay that is known to keep time, also where a camera makes it a little uneven. */
export const keepingTime = (assessed: Assessed[], criteria: Criteria): Assessed[] =>
  assessed.filter(
    (signal) => isWitness(signal) && !isOff(signal, criteria) && !seemsOff(signal, criteria) && keepsTime(signal),
  );

/**
 * The rates at which the game was not seen either to keep time or to differ. Some gameplay must have been timed. Where it
 * keeps time at one rate, scenery can vouch for the game's clock at the others.
 */
export function untimedRates(assessed: Assessed[], [, ...ratesHz]: number[], criteria: Criteria): number[] {
  const off = assessed.filter((signal) => isOff(signal, criteria));
  // What leaps to the pointer gets there at any rate, so it does not speak for what moves over time.
  const hasMotion = assessed.some(
    ({ role, measure, readings }) => isGameplay(role) && measure === 'speed' && readings.length > 2,
  );
  const timed = [
    ...keepingTime(assessed, criteria).filter(({ measure }) => measure !== 'reach' || !hasMotion),
    ...off.filter(isWitness),
  ];
  const vouching =
    timed.length > 0
      ? assessed.filter((signal) => isAxis(signal.quantity) && signal.measure !== 'amount' && keepsTime(signal))
      : [];
  return ratesHz.filter((rateHz) => ![...timed, ...vouching].some(({ ratios }) => ratios.has(rateHz)));
}

/** What moves only now and then may be missed at some rates. A pass needs the highest or half of them, and names those it has. */
export const isTimedEnough = (untimed: number[], [, ...ratesHz]: number[]): boolean =>
  !untimed.includes(Math.max(...ratesHz)) || untimed.length < ratesHz.length / 2;

/** Some gameplay is wrong, and nearly all that moves steadily is wrong in the same way. */
export function isOffThroughout(assessed: Assessed[], criteria: Criteria): boolean {
  const steady = assessed.filter(
    ({ measure, scatter, readings }) => measure === 'speed' && scatter < STEADY_SCATTER && readings.length > 2,
  );
  const weightOf = (signals: Assessed[]): number => sum(signals.map(({ readings }) => readings.length));
  return assessed.some((signal) => {
    if (signal.measure !== 'speed' || !wouldFail(signal, criteria) || signal.z < Z.suspect) return false;
    if (!steady.some((other) => isAlike(signal, other))) return false;
    const otherwise = steady.filter((other) => other.ratios.has(signal.worstHz) && !isAlike(signal, other));
    return (
      !otherwise.some(({ role }) => role === 'player') && weightOf(otherwise) <= OTHERWISE_SHARE * weightOf(steady)
    );
  });
}

/** The weightiest first: gameplay, what the game names itself, what was timed and not just counted, then by role, and then the steadier. */
export function ranked<Signal extends Assessed>(signals: Signal[]): Signal[] {
  const ranksOf = ({ role, isNamed, measure, scatter, z }: Assessed): number[] =>
    [
      !isGameplay(role),
      !isNamed,
      measure === 'amount',
      ROLE_ORDER.indexOf(role),
      measure !== 'speed' || scatter >= STEADY_SCATTER,
      measure !== 'reach',
      measure !== 'amount' && scatter >= STEADY_SCATTER / 2,
      -z,
    ].map(Number);
  return signals
    .map((signal) => ({ signal, ranks: ranksOf(signal) }))
    .sort((a, b) => a.ranks.map((rank, at) => rank - (b.ranks[at] as number)).find(Boolean) ?? 0)
    .map(({ signal }) => signal);
}
