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
const MARGINS = { shown: 0.025, lopsided: 0.3 };

/** Two standard errors at each rate. */
export function marginsOf({ ratios, readings, scatter }: Assessed): Map<number, number> {
  const usual = readings.length > ratios.size ? scatter : UNKNOWN_SCATTER;
  const countAt = (wanted: number): number => readings.filter(({ rateHz }) => rateHz === wanted).length;
  return new Map([...ratios.keys()].map((rateHz) => [rateHz, (2 * usual) / Math.sqrt(countAt(rateHz) || 1)]));
}

export const figuresOf = (signal: Assessed & Figures): Figures => ({
  ratios: signal.ratios,
  margins: signal.margins ?? marginsOf(signal),
});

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

/** `2.00× at 120 Hz, 2.3× ±0.4 at 144 Hz` */
export const describeRatios = (signal: Assessed): string => byRate(ratioTexts(figuresOf(signal)), String);
