import type { Absence, Surge } from '../../model/recordings/absences.ts';
import { groupBy } from '../group-by.ts';
import { sum } from '../statistics.ts';
import { leapOf, rushOf, SHORT_MS } from './evidence.ts';

/** A step's runs match the absence to within a step or two. What a step calls also depends on what happens in it. */
const FITS = 0.25;
const FITS_EXACTLY = 0.08;
const MIN_RUSHES = 3;
const MIN_SLOW_BURSTS = 2;

export interface Backlog {
  surge: Surge;
  /** How much play was made up for. */
  owedMs: number;
  /** In the first frame back; the rest came a few at a time. */
  steps: number;
}

const keyOf = ({ at }: Surge): string => `${at.url}:${at.line}:${at.column}`;

/** The code that most often fits, and of that the outermost loop. `misfit` is a share. */
function bestFitting(trials: Absence[], misfit: (surge: Surge, trial: Absence) => number) {
  const fits = trials
    .flatMap((trial) => (trial.surges ?? []).map((surge) => ({ surge, off: misfit(surge, trial) })))
    .filter(({ off }) => off <= FITS);
  const ranked = [...groupBy(fits, ({ surge }) => keyOf(surge))].map(([key, own]) => ({
    key,
    hits: own.length,
    exact: own.filter(({ off }) => off <= FITS_EXACTLY).length,
    loops: own.filter(({ surge }) => surge.isLoop).length,
    rate: sum(own.map(({ surge }) => surge.usualPerSecond)),
  }));
  return ranked.sort((a, b) => b.hits - a.hits || b.exact - a.exact || b.loops - a.loops || a.rate - b.rate)[0];
}

const burstMisfit = ({ awayMs, backMs }: Surge, { durationMs }: Absence): number =>
  Math.abs((awayMs + backMs) / durationMs - 1);

/** The game's step: what makes up for all of a short absence at once, while the world leaps. */
function burstStep(trials: Absence[]): string | undefined {
  const short = trials.filter(({ durationMs }) => durationMs <= SHORT_MS);
  const worldLeaps = short.some((trial) => leapOf(trial, 0) || trial.crossings.every(({ fate }) => fate === 'gone'));
  return worldLeaps ? bestFitting(short, burstMisfit)?.key : undefined;
}

/** A game of a few steps a second owes too few for a leap after a short absence, so long ones must show its step. */
function slowStep(trials: Absence[]): string | undefined {
  if (trials.some((trial) => trial.durationMs <= SHORT_MS && leapOf(trial, 0))) return undefined;
  const leapt = trials.filter((trial) => leapOf(trial, SHORT_MS));
  const best = bestFitting(leapt, (surge, trial) => (surge.isLoop ? burstMisfit(surge, trial) : Infinity));
  return best && best.hits >= MIN_SLOW_BURSTS ? best.key : undefined;
}

/**
 * The step of a game that races after short and long absences alike: what runs faster by as much as things move, from
 * the first frame back, as the body of a loop or once in every frame.
 */
function rushStep(trials: Absence[]): string | undefined {
  const rushed = trials.filter(rushOf);
  function misfit({ isLoop, usualPerSecond, backMs, laterMs }: Surge, trial: Absence): number {
    const pace = 1 + laterMs / trial.afterMs;
    const onceAFrame = Math.abs((usualPerSecond * pace) / trial.rateHz - 1) <= FITS;
    return backMs > 0 && (isLoop || onceAFrame) ? Math.abs(pace / (rushOf(trial)?.pace ?? 1) - 1) : Infinity;
  }
  const best = bestFitting(rushed, misfit);
  return best && best.hits >= MIN_RUSHES ? best.key : undefined;
}

/** The steps that the game ran after an absence to make up for it. `trials` tell its step from one-off work. */
export function backlogOf(trial: Absence, trials: Absence[]): Backlog | undefined {
  const burst = burstStep(trials) ?? slowStep(trials);
  const key = burst ?? rushStep(trials);
  const surge = trial.surges?.find((each) => keyOf(each) === key);
  if (!surge) return undefined;
  const owedMs = Math.min(trial.durationMs, surge.backMs + (burst ? 0 : surge.laterMs));
  return { surge, owedMs, steps: Math.round((surge.backMs * surge.usualPerSecond) / 1000) };
}
