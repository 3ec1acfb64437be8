import type { Absence, Crossing, Surge } from '../../model/recordings/absences.ts';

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
  for (const look of new Set(crossings.map((crossing) => crossing.look))) {
    const things = crossings.filter((crossing) => crossing.look === look);
    const doers = things.filter(did);
    if (doers.length >= LOOK_SHARE * things.length) witnesses.push(...doers.slice(0, 1));
    else objectors.push(...things.filter(isUnmoved).slice(0, 1));
  }
  const player = witnesses.find(({ steered }) => steered);
  if (player || objectors.some(({ steered, fate }) => steered && fate === 'moving')) return player;
  return witnesses.length > objectors.length ? witnesses.sort((a, b) => b.leapPx - a.leapPx)[0] : undefined;
}

/** The thing that shows the world to have gone on by `minMs` or more between two draws. */
export function leapOf(trial: Absence, minMs: number): Crossing | undefined {
  const maxMs = MAX_LEAP_ABSENCES * trial.durationMs;
  return witnessOf(
    trial,
    ({ leapPx, leapMs, ahead, awayLeapsMs }) =>
      (ahead && leapPx >= MIN_LEAP_PX && leapMs >= minMs && leapMs <= maxMs) ||
      awayLeapsMs.filter((ms) => ms >= minMs).length >= MIN_AWAY_LEAPS,
  );
}

export const rushOf = (trial: Absence): Crossing | undefined => witnessOf(trial, ({ pace }) => pace >= RUSH_PACE);

/** After a long absence, things were where at most a second of play would have put them. */
export function wasBounded({ crossings }: Absence): boolean {
  const bounded = crossings.filter(
    ({ fate, leapMs, ahead, awayLeapsMs }) =>
      fate === 'moving' && awayLeapsMs.length < MIN_AWAY_LEAPS && (leapMs === 0 || (ahead && leapMs <= BOUNDED_MS)),
  );
  return bounded.length > crossings.length / 2;
}

/** Nothing came of a long absence that needs a closer look. */
export const wasUneventful = (trial: Absence): boolean =>
  !rushOf(trial) && !witnessOf(trial, ({ fate, leapMs }) => fate === 'gone' || leapMs >= HARMLESS_MS);

const sameCode = ({ at: a }: Surge, { at: b }: Surge): boolean =>
  a.url === b.url && a.line === b.line && a.column === b.column;

/** The code that ran as often as it would have in play, as the step of an accumulator does. */
function stepsOf({ surges = [], durationMs }: Absence, coveredMs = durationMs): Surge[] {
  return surges.filter(({ awayMs, backMs }) => awayMs + backMs >= 0.6 * coveredMs && backMs <= 1.5 * durationMs);
}

/** The world went on by `minMs` or more in one step, as opposed to many steps between two draws. */
export function oversizedStepOf(trial: Absence, minMs: number): Crossing | undefined {
  const leap = leapOf(trial, minMs);
  if (!leap || !trial.surges || trial.unthrottled) return undefined;
  // A long absence's steps may be cut short by a clamp, or by the player's death.
  const coveredMs = Math.min(trial.durationMs, leap.leapMs, SHORT_MS);
  const whileAway = leap.awayLeapsMs.length >= MIN_AWAY_LEAPS;
  const stepped = whileAway
    ? trial.surges.some(({ awayMs }) => awayMs >= trial.durationMs / 2)
    : stepsOf(trial, coveredMs).length > 0;
  return stepped ? undefined : leap;
}

export interface Backlog {
  surge: Surge;
  /** How much play was made up for. */
  owedMs: number;
  /** In the first frame back; the rest came a few at a time. */
  steps: number;
}

/** The steps that the game ran after a long absence to make up for it. `trials` tell its step from one-off work. */
export function backlogOf(trial: Absence, trials: Absence[]): Backlog | undefined {
  const short = trials.filter(({ durationMs }) => durationMs <= SHORT_MS);
  const steps = short.flatMap((other) => (leapOf(other, 0) || other.crossings.length === 0 ? stepsOf(other) : []));
  const rush = rushOf(trial);
  const owedMs = ({ backMs, laterMs }: Surge): number => backMs + (rush ? laterMs : 0);
  const candidates = (trial.surges ?? []).filter(
    (surge) =>
      owedMs(surge) <= 1.5 * trial.durationMs &&
      ((rush && surge.isLoop) ||
        (rush && surge.laterMs > SHORT_MS) ||
        steps.some((step) => sameCode(step, surge)) ||
        (leapOf(trial, SHORT_MS) && surge.backMs >= 0.9 * trial.durationMs)),
  );
  const mostMs = Math.max(...candidates.map(owedMs));
  // The outermost loop is the step's. What it calls runs as often or more, and its branches less regularly.
  const [surge] = candidates
    .filter((candidate) => owedMs(candidate) >= mostMs / 2)
    .sort((a, b) => Number(b.isLoop) - Number(a.isLoop) || a.usualPerSecond - b.usualPerSecond);
  return surge && { surge, owedMs: owedMs(surge), steps: Math.round((surge.backMs * surge.usualPerSecond) / 1000) };
}

export interface PileUp {
  look: string;
  added: number;
  trial: Absence;
}

/** Growth in the longest absence. It is `confirmed` when a shorter one added a few too, but far fewer. */
export function pileUpOf(trials: Absence[], minAdded: number): (PileUp & { confirmed: boolean }) | undefined {
  const hidden = trials.filter(({ kind }) => kind === 'chrome');
  const longestMs = Math.max(...hidden.map(({ durationMs }) => durationMs));
  const piles = hidden
    .filter(({ durationMs, unthrottled }) => durationMs === longestMs && !unthrottled)
    .flatMap((trial) => trial.growth.map((growth) => ({ ...growth, trial })))
    .filter(({ added }) => added >= minAdded)
    .map((pile) => ({
      ...pile,
      confirmed: hidden.some(({ durationMs, growth }) => {
        const share = (growth.find(({ look }) => look === pile.look)?.added ?? 0) / pile.added;
        const expected = durationMs / longestMs;
        return durationMs > SHORT_MS && expected < 0.5 && share > expected / 2 && share < expected * 2;
      }),
    }));
  return piles.sort((a, b) => Number(b.confirmed) - Number(a.confirmed) || b.added - a.added)[0];
}
