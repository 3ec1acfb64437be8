import { groupBy } from '../group-by.ts';
import { middleMean, quantile, sum } from '../statistics.ts';
import { perFrameZ } from './per-frame.ts';
import type { Reading } from './reading.ts';
import type { Signal } from './signals.ts';

export interface Comparison {
  /** The signal at each rate over itself at the reference rate. */
  ratios: Map<number, number>;
  /** The rate at which it differs most clearly, and its ratio there. */
  worstHz: number;
  ratio: number;
  /** How many standard deviations it is from differing only by chance. */
  z: number;
  /** How many pairs `z` rests on: all, or those of the worst rate. */
  pairs: number;
  /** How far the ratio of one pair usually is from that of its rate, as a logarithm. */
  scatter: number;
  /** The logarithm of the ratio over all rates together, and how far off that may be. */
  overall: number;
  error: number;
}

/** Input reaches a game a frame or two later at a lower rate, so a difference counts only beyond this share of the tolerance. */
const MARGIN_SHARE = 0.6;
/** A pair whose ratio is further off than this, as a logarithm, weighs no more. */
const FULL_WEIGHT = 0.04;
/** As logarithms. What goes by frames is off by 0.85 over the usual rates. */
const KEEPING = { timed: 0.3, counted: 0.55 };
/** Two ratios are alike when their logarithms are within this share of each other. */
const AGREEMENT = 0.45;
/** Among the rates that are this far from chance, the one that is most off is the worst, however many pairs the others got. */
const CLEAR_Z = 3;

/** A coin decided which part of each pair had which rate, so by chance each score is as likely to have the other sign. */
const zOf = (scores: number[]): number => sum(scores) / (Math.sqrt(sum(scores.map((score) => score ** 2))) || 1);

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

interface Estimator {
  logRatio(readings: Reading[]): number;
  /** Positive for a pair that is off by more than the margin, upwards for `way` 1 and downwards for -1. */
  score(reading: Reading, way: number): number;
  error?: number;
}

/** `drift` is by how much the second part of any pair exceeds the first, as in a player who gathers speed. */
function byRatios(margin: number, drift: number): Estimator {
  const logOf = ({ reference, other, isFirst }: Reading): number =>
    Math.log(other / reference) + (isFirst ? drift : -drift);
  return {
    logRatio: (readings) => middleMean(readings.map(logOf)),
    score: (reading, way) => clamp(way * logOf(reading) - margin, FULL_WEIGHT),
  };
}

/** Either part of a pair may have no hop at all, so amounts are added up. One that is far out of line counts as a usual one. */
function bySums(margin: number, all: Reading[]): Estimator {
  const amounts = all.flatMap(({ reference, other }) => [reference, other]).filter(Boolean);
  const [floor, cap] = [quantile(amounts, 0.1) / 2, quantile(amounts, 0.9)];
  const total = (readings: Reading[], part: 'reference' | 'other'): number =>
    floor + sum(readings.map((reading) => Math.min(cap, reading[part])));
  return {
    logRatio: (readings) => Math.log(total(readings, 'other') / total(readings, 'reference')),
    error:
      Math.hypot(...all.map(({ reference, other }) => Math.min(cap, other) - Math.min(cap, reference)), cap) /
      total(all, 'reference'),
    score({ reference, other }, way) {
      const [usual, now] = [Math.min(cap, reference), Math.min(cap, other)];
      return way * (now - usual) - (margin * (now + usual)) / 2;
    },
  };
}

function estimatorsFor({ measure, readings }: Signal, margin: number): Estimator[] {
  if (measure === 'amount') return [bySums(margin, readings)];
  const changes = readings.map(({ reference, other, isFirst }) => Math.log(other / reference) * (isFirst ? -1 : 1));
  const drift =
    (quantile(changes, 0.25) -
      quantile(
        changes.map((change) => -change),
        0.25,
      )) /
    2;
  return [byRatios(margin, 0), ...(readings.length > 3 ? [byRatios(margin, drift)] : [])];
}

function comparisonBy({ logRatio, score, error }: Estimator, readings: Reading[], way: number): Comparison {
  const zFor = (own: Reading[]): number => zOf(own.map((reading) => score(reading, way)));
  const rates = [...groupBy(readings, ({ rateHz }) => rateHz)]
    .map(([rateHz, own]) => ({ rateHz, own, z: zFor(own), log: logRatio(own) }))
    .sort((a, b) => a.rateHz - b.rateHz);
  const clearness = ({ z, log }: (typeof rates)[number]): number =>
    Math.min(z, CLEAR_Z) * Math.abs(log) ** (z > 0 ? 0.5 : 0);
  const worst = rates.reduce((best, rate) => (clearness(rate) > clearness(best) ? rate : best));
  const surest = worst.z < CLEAR_Z ? worst : rates.reduce((best, rate) => (rate.z > best.z ? rate : best));
  const pooled = zFor(readings);
  const strays = rates.flatMap(({ own, log }) => own.map((reading) => Math.abs(logRatio([reading]) - log)));
  // Each rate's own ratio is drawn towards its pairs, the more so the fewer they are.
  const scatter = quantile(strays, 0.6) * Math.sqrt(readings.length / (readings.length - rates.length)) || 0;
  const overall = logRatio(readings);
  const spread = quantile(
    readings.map((reading) => Math.abs(logRatio([reading]) - overall)),
    0.7,
  );
  return {
    ratios: new Map(rates.map(({ rateHz, log }) => [rateHz, Math.exp(log)])),
    worstHz: worst.rateHz,
    ratio: Math.exp(worst.log),
    z: Math.max(pooled, surest.z),
    pairs: (pooled > surest.z ? readings : surest.own).length,
    scatter,
    overall,
    error: error ?? spread / Math.sqrt(readings.length),
  };
}

/** `tolerance` is the least difference that matters, as a share. `ways` limits it to being higher (1) or lower (-1). */
export function compare(signal: Signal, tolerance: number, ways = [1, -1]): Comparison {
  const best = estimatorsFor(signal, MARGIN_SHARE * Math.log(1 + tolerance))
    .flatMap((estimator) => ways.map((way) => comparisonBy(estimator, signal.readings, way)))
    .reduce((best, comparison) => (comparison.z > best.z ? comparison : best));
  const isTimed = signal.measure !== 'amount' && signal.measure !== 'count';
  return isTimed ? { ...best, z: Math.max(best.z, perFrameZ(signal.readings)) } : best;
}

/** Whether it is measured well enough to say that it does not go by frames, or anything like it. */
export function keepsTime({ overall, error, measure, readings }: Comparison & Signal): boolean {
  // One window may agree with the next by chance. An action that comes out the same twice does not.
  const isEnough = readings.length > 2 || measure === 'briskness' || measure === 'reach';
  return isEnough && Math.abs(overall) + 2 * error < (measure === 'amount' ? KEEPING.counted : KEEPING.timed);
}

/** Whether `other` is off in the same way, at the rate at which the first is clearest. */
export function isAlike({ ratio, worstHz }: Comparison, other: Comparison): boolean {
  const [a, b] = [ratio, other.ratios.get(worstHz) ?? 1].map(Math.log) as [number, number];
  return Math.abs(a - b) <= AGREEMENT * Math.max(Math.abs(a), Math.abs(b));
}

export const offBy = (ratio: number): number => Math.abs(ratio - 1);
