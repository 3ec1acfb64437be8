import { groupBy } from '../../analysis/group-by.ts';
import { median } from '../../analysis/statistics.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { byRate, times } from './wording.ts';

/** A signal at each rate over itself at the reference rate, and how far off each ratio may be, as a logarithm. */
export interface Figures {
  ratios: Map<number, number>;
  margins?: Map<number, number>;
}

/** With one reading a rate, nothing tells how much readings scatter. This is what uneven motion usually has. */
const UNKNOWN_SCATTER = 0.05;
/** A margin below `shown` is lost in the last digit or two. One above `lopsided` reaches much further up than down. */
const MARGINS = { shown: 0.025, lopsided: 0.4 };

/**
 * Two standard errors at each rate. A signal that is mostly exact may have a stray reading, where one entity was taken for
 * another. Three readings outvote it, but a rate with one or two may have been led astray.
 */
export function marginsOf({ ratios, readings, scatter, measure }: Assessed): Map<number, number> {
  const byRate = groupBy(readings, ({ rateHz }) => rateHz);
  // A window may have none of what is counted, so counts have no ratio of their own.
  const straysAt = (rateHz: number): number[] =>
    (measure === 'amount' ? [] : (byRate.get(rateHz) ?? []))
      .map(({ reference, other }) => Math.abs(Math.log(other / reference / (ratios.get(rateHz) ?? 1))))
      .filter(Number.isFinite);
  const usual = readings.length > byRate.size ? scatter : UNKNOWN_SCATTER;
  const strays = [...byRate].flatMap(([rateHz, own]) => (own.length > 1 ? straysAt(rateHz) : []));
  const withStrays = Math.hypot(...strays) / Math.sqrt(strays.length || 1);
  return new Map(
    [...ratios.keys()].map((rateHz) => {
      const count = byRate.get(rateHz)?.length ?? 1;
      const own = count > 1 ? median(straysAt(rateHz)) : withStrays;
      return [rateHz, (2 * Math.max(usual, own)) / Math.sqrt(count)];
    }),
  );
}

/** A ratio that was borrowed from a less clear signal is no surer than one reading of this one. */
export function figuresOf(signal: Assessed & Figures): Figures {
  const margins = [...marginsOf(signal)].map(([rateHz, own]): [number, number] => [
    rateHz,
    Math.max(own, signal.margins?.get(rateHz) ?? 0),
  ]);
  return { ratios: signal.ratios, margins: new Map(margins) };
}

/** `2.40×`, `2.3× ±0.4` or `1.5–6.0×`: no more digits than were measured. */
export function formatRatio(ratio: number, margin = 0): string {
  if (margin < MARGINS.shown) return times(ratio);
  if (margin > MARGINS.lopsided)
    return `${[-margin, margin].map((log) => (ratio * Math.exp(log)).toFixed(1)).join('–')}×`;
  const off = ratio * (Math.exp(margin) - 1);
  const digits = off < 0.095 ? 2 : 1;
  return `${ratio.toFixed(digits)}× ±${Math.max(off, 0.01).toFixed(digits)}`;
}

export const ratioTexts = ({ ratios, margins }: Figures): Map<number, string> =>
  new Map([...ratios].map(([rateHz, ratio]) => [rateHz, formatRatio(ratio, margins?.get(rateHz))]));

/** `2.00× at 120 Hz, 2.3× ±0.4 at 144 Hz`. A wide range tells little, so one is given only where no rate has better. */
export function describeRatios(signal: Assessed): string {
  const figures = figuresOf(signal);
  const marginAt = (rateHz: number): number => figures.margins?.get(rateHz) ?? 0;
  const isOff = (rateHz: number): boolean => Math.abs(Math.log(figures.ratios.get(rateHz) ?? 1)) > marginAt(rateHz);
  const texts = [...ratioTexts(figures)];
  const narrow = texts.filter(([rateHz]) => marginAt(rateHz) <= MARGINS.lopsided);
  const shown = narrow.some(([rateHz]) => isOff(rateHz))
    ? narrow
    : texts.filter(([rateHz]) => rateHz === signal.worstHz || marginAt(rateHz) <= MARGINS.lopsided);
  return byRate(new Map(shown), String);
}
