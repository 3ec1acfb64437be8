import type { Tap, TappedControl } from '../model/recordings/taps.ts';
import { TAP_MS } from '../model/step.ts';
import { sum } from './statistics.ts';

/** A quick finger is down for two frames at 60 Hz. */
export const TAP_LENGTHS_MS = { usual: TAP_MS, short: 33 };

export interface Tally {
  taps: number;
  actions: number;
  /** The taps that did not act exactly once. */
  odd: number;
}

/** A tap may come in mid-jump or during a reload, so the reference rate need not answer every one. */
const REGULAR_SHARE = 0.75;
/** The odds that as many odd taps would come by chance, for them to be certain. */
const CERTAIN_CHANCE = 0.003;
/** A share of odd taps is known well enough from this many. */
const ENOUGH_TAPS = 14;
/** Less than this share of taps is not worth more of them. */
const NEGLIGIBLE_SHARE = 0.15;

const isUsual = ({ heldMs }: Tap): boolean => heldMs === TAP_LENGTHS_MS.usual;

export function tallyAt(
  { taps }: TappedControl,
  referenceHz: number,
  rateHz: number,
  heldMs: number = TAP_LENGTHS_MS.usual,
): Tally {
  const births = taps.filter((tap) => tap.rateHz === referenceHz && isUsual(tap)).map(({ born }) => born);
  // Where a tap makes one thing at the reference rate, things are counted. A shot may be missed as it takes another's place.
  const makesOne = births.every((born) => born <= 1) && sum(births) >= REGULAR_SHARE * births.length;
  const turnsCount = !makesOne || births.includes(0);
  const actions = taps
    .filter((tap) => tap.rateHz === rateHz && tap.heldMs === heldMs)
    .map(({ turned, born }) => Math.max(makesOne ? born : Math.sign(born), Number(turned && turnsCount)));
  return { taps: actions.length, actions: sum(actions), odd: actions.filter((count) => count !== 1).length };
}

export const isRegular = ({ taps, odd }: Tally): boolean => taps > 0 && 1 - odd / taps >= REGULAR_SHARE;

function choose(count: number, chosen: number): number {
  let ways = chosen < 0 || chosen > count ? 0 : 1;
  for (let at = 1; at <= chosen; at++) ways = (ways * (count - chosen + at)) / at;
  return ways;
}

/** By how large a share of its taps one tally is odder than the usual one, and whether that can be chance (Fisher's exact test). */
export function excessOf(tally: Tally, usual: Tally): { share: number; isCertain: boolean; isOpen: boolean } {
  const odd = tally.odd + usual.odd;
  const ways = Array.from(
    { length: usual.odd + 1 },
    (_, others) => choose(usual.taps, others) * choose(tally.taps, odd - others),
  );
  const isCertain = sum(ways) / choose(tally.taps + usual.taps, odd) <= CERTAIN_CHANCE;
  const share = tally.odd / tally.taps - usual.odd / usual.taps || 0;
  const isOpen = tally.taps < 2 || (!isCertain && share >= NEGLIGIBLE_SHARE) || (share > 0 && tally.taps < ENOUGH_TAPS);
  return { share, isCertain, isOpen };
}

export const excessAt = (control: TappedControl, referenceHz: number, rateHz: number): ReturnType<typeof excessOf> =>
  excessOf(tallyAt(control, referenceHz, rateHz), tallyAt(control, referenceHz, referenceHz));

/** Whether a rate needs more taps. None does once another is known to lose them. */
export function isOpenAt(control: TappedControl, referenceHz: number, rateHz: number, ratesHz: number[]): boolean {
  const isKnown = ratesHz
    .map((other) => excessAt(control, referenceHz, other))
    .some(({ isCertain, isOpen }) => isCertain && !isOpen);
  return !isKnown && excessAt(control, referenceHz, rateHz).isOpen;
}

export const shortTapsOf = (control: TappedControl, referenceHz: number): ReturnType<typeof excessOf> =>
  excessOf(
    tallyAt(control, referenceHz, referenceHz, TAP_LENGTHS_MS.short),
    tallyAt(control, referenceHz, referenceHz),
  );
