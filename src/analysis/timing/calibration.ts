import type { BootedRun, Sample } from '../../model/recordings/timed-play.ts';
import { middleMean, quantile } from '../statistics.ts';
import type { Assessed, Criteria } from './assess.ts';
import { isAxis, valuesOn } from './reading.ts';
import { isOffThroughout, keepingTime } from './timed.ts';
import { speedOf } from './window-measures.ts';
import { windowsOf } from './window-readings.ts';

/** Two speeds are the same if they differ by less than this share of what switching made them differ. A game may speed up meanwhile. */
const SAME_SHARE = 1 / 3;
const CLEARLY_OFF = 0.2;
const TOP = 0.75;
const EVEN_SHARE = 0.9;
const MAX_SCATTER = 0.1;

/** The speed that a signal keeps in some samples at one rate. One that varies could match anything, and has none. */
function topSpeedIn(samples: Sample[], { looks, id, quantity, worstHz }: Assessed): number {
  const windowsIn = ({ entities, gauges }: Sample): number[][] =>
    isAxis(quantity)
      ? entities
          .filter(({ look }) => looks.includes(look))
          .flatMap((entity) => windowsOf(valuesOn(entity, quantity), worstHz, entity.from))
      : gauges
          .filter((gauge) => looks.includes(gauge.look) && gauge.kind === quantity && (!id || gauge.id === id))
          .flatMap(({ values }) => windowsOf(values, worstHz));
  const speeds = samples.flatMap(windowsIn).flatMap((window) => speedOf(window) ?? []);
  const top = quantile(speeds, TOP);
  return speeds.length > 1 && quantile(speeds, 0.5) > EVEN_SHARE * top ? top : Number.NaN;
}

/** Whether a load that has the other rate from its start is needed: all that moves is off, or nothing keeps time beside what moves by itself. */
export const mayMeasureDisplay = (assessed: Assessed[], suspects: Assessed[], criteria: Criteria): boolean =>
  isOffThroughout(assessed, { ...criteria, fail: Math.max(criteria.warn, CLEARLY_OFF) }) ||
  (suspects.some(({ role, measure }) => role === 'actor' && measure === 'speed') &&
    !keepingTime(assessed, criteria).some(({ measure }) => measure === 'speed'));

/**
 * Whether the game measures the display, so that only switching put it off. One that measures `slowly` has the same
 * speed again some seconds after a change. One that measures `once` has the right speed at the rate that it starts with.
 */
export function calibrationOf(booted: BootedRun | undefined, off: Assessed[]): 'once' | 'slowly' | undefined {
  if (!booted) return undefined;
  const isSameAs = (speedOfSignal: (signal: Assessed) => number, maxScatter = Infinity): boolean => {
    const shares = off
      .filter(({ measure, scatter }) => measure === 'speed' && scatter < maxScatter)
      .map(
        (signal) =>
          Math.log(topSpeedIn(booted.opening, signal) / speedOfSignal(signal)) /
          Math.log(signal.ratios.get(booted.rateHz) ?? 1),
      );
    return middleMean(shares.filter(Number.isFinite).map(Math.abs)) < SAME_SHARE;
  };
  // What follows the display slowly never settles while the rate keeps changing, so its pairs may scatter widely.
  if (isSameAs((signal) => topSpeedIn(booted.later, signal))) return 'slowly';
  const usualSpeedOf = (signal: Assessed): number =>
    booted.usual
      ? topSpeedIn(booted.usual, signal)
      : quantile(
          signal.readings.map(({ reference }) => reference),
          TOP,
        );
  return isSameAs(usualSpeedOf, MAX_SCATTER) ? 'once' : undefined;
}
