import type { Absence, Crossing } from '../../model/recordings/absences.ts';
import { groupBy } from '../group-by.ts';
import { BACKDROP } from '../timing/roles.ts';

/** Up to this, an absence is short: a game that clamps its step to a second takes all of it. */
export const SHORT_MS = 1000;
/** A clamp of one second, with room for error in the speed. */
const BOUNDED_MS = 1300;
/** A longer leap than this many absences is a respawn or a wrap around the screen. */
const MAX_LEAP_ABSENCES = 2;
/** Clamps of up to a quarter of a second are the usual cure. */
export const HARMLESS_MS = 330;
const MIN_LEAP_PX = 12;
const MIN_AWAY_LEAPS = 3;
const LEAP_SLACK = 0.25;
const RUSH_PACE = 1.8;
/** Things of one look are mistaken for each other after a leap, so a look counts when this share of it agrees. */
const LOOK_SHARE = 1 / 3;

const isUnmoved = ({ fate, leapMs, ahead }: Crossing): boolean =>
  fate !== 'gone' && (leapMs === 0 || (ahead && leapMs < HARMLESS_MS));

/**
 * The thing that shows the world to have done what `did` tests: the player, else most of the looks that moved. Scenery
 * that follows the wall clock by design does not outvote a game that paused or carried on.
 */
function witnessOf({ crossings }: Absence, did: (crossing: Crossing) => boolean): Crossing | undefined {
  const witnesses: Crossing[] = [];
  const objectors: Crossing[] = [];
  for (const things of groupBy(crossings, ({ look }) => look).values()) {
    const [doers, unmoved] = [things.filter(did), things.filter(isUnmoved)];
    if (doers.length >= LOOK_SHARE * things.length) witnesses.push(...doers.slice(0, 1));
    else if (unmoved.length * 2 >= things.length) objectors.push(...unmoved.slice(0, 1));
  }
  const player = witnesses.find(({ steered }) => steered);
  if (player || objectors.some(({ steered, fate }) => steered && fate === 'moving')) return player;
  return witnesses.length > objectors.length ? witnesses.sort((a, b) => b.leapPx - a.leapPx)[0] : undefined;
}

const fitsAbsence = ({ ahead, leapPx, leapMs }: Crossing, { durationMs }: Absence, minMs: number): boolean =>
  ahead && leapPx >= MIN_LEAP_PX && leapMs >= minMs && leapMs <= MAX_LEAP_ABSENCES * durationMs;

/** The thing that shows the world to have gone on by `minMs` or more between two draws. */
export const leapOf = (trial: Absence, minMs: number): Crossing | undefined =>
  witnessOf(
    trial,
    (crossing) =>
      fitsAbsence(crossing, trial, minMs) || crossing.awayLeapsMs.filter((ms) => ms >= minMs).length >= MIN_AWAY_LEAPS,
  );

/** A fall goes with the square of the time, and may turn a jump round. After a long absence no respawn is that far. */
const isLongFall = ({ leapMs }: Crossing, { durationMs }: Absence): boolean =>
  durationMs > SHORT_MS && leapMs > MAX_LEAP_ABSENCES * durationMs;

const isAsLongAs = ({ ahead, leapMs }: Crossing, { durationMs }: Absence): boolean =>
  ahead && Math.abs(leapMs / durationMs - 1) <= LEAP_SLACK;

/**
 * The player and most other things went on from where they were, and nothing leapt as far as its absence was long. The
 * time away then reaches only timers, whose sparks vanish and are mistaken for each other.
 */
export function worldStayed(trials: Absence[]): boolean {
  const hidden = trials.filter(({ kind }) => kind === 'chrome');
  const crossings = hidden.flatMap((trial) => trial.crossings);
  const looks = [...groupBy(crossings, ({ look }) => look).values()];
  const stayed = looks.filter((own) => own.every(({ fate, leapMs }) => fate === 'moving' && leapMs === 0));
  const hasLeapt = hidden.some((trial) =>
    trial.crossings.some((each) => each.leapPx >= MIN_LEAP_PX && (isAsLongAs(each, trial) || isLongFall(each, trial))),
  );
  return !hasLeapt && stayed.some(([{ steered }]) => steered) && stayed.length >= (1 - LOOK_SHARE) * looks.length;
}

/** The furthest leap of any one entity that fits its absence, whatever the others did. */
export const anyLeapIn = (trials: Absence[], minMs: number): { trial: Absence; leap: Crossing } | undefined =>
  trials
    .flatMap((trial) => trial.crossings.map((leap) => ({ trial, leap })))
    .filter(({ trial, leap }) => fitsAbsence(leap, trial, minMs) || isLongFall(leap, trial))
    .sort(
      (a, b) => Number(b.trial.kind === 'chrome') - Number(a.trial.kind === 'chrome') || b.leap.leapPx - a.leap.leapPx,
    )[0];

export const rushOf = (trial: Absence): Crossing | undefined => witnessOf(trial, ({ pace }) => pace >= RUSH_PACE);

/** After a long absence, things were where at most a second of play would have put them. */
export function wasBounded({ crossings }: Absence): boolean {
  const bounded = crossings.filter(
    ({ fate, leapMs, ahead, awayLeapsMs }) =>
      fate === 'moving' && awayLeapsMs.length < MIN_AWAY_LEAPS && (leapMs === 0 || (ahead && leapMs <= BOUNDED_MS)),
  );
  return bounded.length > crossings.length / 2;
}

export const longHidden = (trials: Absence[]): Absence[] =>
  trials.filter(({ kind, durationMs }) => kind === 'chrome' && durationMs > SHORT_MS);

/** Something that moves by itself went on from where it was after a long time in a hidden tab. A wall may stop the player. */
export const showsClamp = (trials: Absence[]): boolean =>
  longHidden(trials).some(({ crossings }) =>
    crossings.some((crossing) => !crossing.steered && crossing.fate === 'moving' && isUnmoved(crossing)),
  );

/** The player walked on from the same place after a long time in a hidden tab, so no wall can have hidden a leap. */
export const walkedOn = (trials: Absence[]): boolean =>
  longHidden(trials).some(
    ({ crossings }) =>
      crossings.every(({ leapMs, fate }) => leapMs === 0 && fate !== 'gone') &&
      crossings.some(({ steered, fate }) => steered && fate === 'moving'),
  );

/** It is as slow as a cloud, and not the player. */
export const drifts = ({ steered, leapPx, leapMs }: Crossing): boolean =>
  !steered && (1000 * leapPx) / leapMs < BACKDROP.pxPerSecond;

/**
 * Whether time was made up in one of these absences, and calls were counted in none like it. A short absence shows how
 * a second of play is made up, but not whether more would be. Nor does a long one whose leap ended with the round.
 */
export function hasUnexplainedLeap(trials: Absence[], minMs: number): boolean {
  const long = trials.filter(({ durationMs }) => durationMs > SHORT_MS);
  if (!trials.some((trial) => leapOf(trial, minMs)) && !long.some(rushOf)) return false;
  const isLimited = long.every((trial) => wasBounded(trial) && !leapOf(trial, BOUNDED_MS) && !rushOf(trial));
  return !(isLimited ? trials : long).some(({ surges }) => surges);
}

/** Things were seen to come through a long absence, and nothing about them needs a closer look. */
export const wasUneventful = (trial: Absence): boolean =>
  trial.crossings.length > 0 &&
  !rushOf(trial) &&
  !witnessOf(trial, ({ fate, leapMs }) => fate === 'gone' || leapMs >= HARMLESS_MS);

/**
 * The calls that were counted when an absence was made again, in which other things may have been on the screen. They
 * stand for this one's if several looks leapt, and as far as the absence was long.
 */
function surgesOfRepeat(trial: Absence, leap: Crossing, trials: Absence[]): Absence['surges'] {
  const fits = (crossing: Crossing): boolean => isAsLongAs(crossing, trial);
  if (!fits(leap) || !trial.crossings.some((other) => other.look !== leap.look && fits(other))) return undefined;
  return trials.find(
    ({ kind, durationMs, surges, crossings }) =>
      surges && crossings.length > 0 && kind === trial.kind && durationMs === trial.durationMs,
  )?.surges;
}

/** The world went on by `minMs` or more in one step, as opposed to many steps between two draws. */
export function oversizedStepOf(trial: Absence, minMs: number, trials: Absence[]): Crossing | undefined {
  const leap = leapOf(trial, minMs);
  const surges = leap && (trial.surges ?? surgesOfRepeat(trial, leap, trials));
  if (!leap || !surges || trial.unthrottled) return undefined;
  // A long absence's steps may be cut short by a clamp, or by the player's death.
  const coveredMs = Math.min(trial.durationMs, leap.leapMs, SHORT_MS);
  const whileAway = leap.awayLeapsMs.length >= MIN_AWAY_LEAPS;
  const stepped = whileAway
    ? surges.some(({ awayMs }) => awayMs >= trial.durationMs / 2)
    : surges.some(({ awayMs, backMs }) => awayMs + backMs >= 0.6 * coveredMs && backMs <= 1.5 * trial.durationMs);
  return stepped ? undefined : leap;
}
