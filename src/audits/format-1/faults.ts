import type { Round } from '../../model/recordings/format-1.ts';
import type { Fault } from '../../model/result.ts';
import type { Track } from '../../model/track.ts';
import { failuresFirst } from '../audit.ts';
import { ADVICE, adviceFor, CAUSE_TEXT } from '../refresh-rate/advice.ts';
import { identityOf } from '../refresh-rate/blame.ts';
import { byRate, times } from '../refresh-rate/wording.ts';
import { confirmedApexShifts } from './apex.ts';
import { blame } from './blame.ts';
import { isCameraEasing } from './camera.ts';
import { causeOf, updatesAt } from './causes.ts';
import { decorationSign } from './decoration.ts';
import type { Drift } from './drifts.ts';
import { type Evidence, offBy } from './evidence.ts';
import { spawnShifts } from './spawns.ts';

/** More than this many a second are an effect, not enemies or shots. */
const MAX_SPAWNS_PER_SECOND = 20;

/** A look that WebGL gave no name: sparks, glyphs and enemies of one size all share it, so its count cannot fail a game. */
const SIZE_ONLY = /^(sprite ~|instance$|point$)/;

const tracksOf = ({ baseline, others }: Round, look: string): Track[] =>
  [baseline, ...others].flatMap(({ motions }) =>
    motions.flatMap(({ tracks }) => tracks.filter((track) => track.look === look)),
  );

/** Why a drift is in decoration, if it is. */
export function decorationOf({ rates, first, steered, thresholds }: Evidence, drift: Drift): string | undefined {
  const { look, movers, worstHz } = drift;
  if (isCameraEasing(first, drift, steered, thresholds.warn))
    return 'it is the camera, easing after a player who keeps time';
  if (steered.includes(look)) return undefined;
  const tracks = movers.map(({ segment, paces }) => {
    const { ratio = 0, counterpart = segment } = paces.get(worstHz) ?? {};
    return (ratio > 1 ? counterpart : segment).track;
  });
  return decorationSign(tracks, identityOf(rates, look)?.name);
}

const magnitudeOf = ({ ratios }: Drift): number => Math.max(...[...ratios.values()].map(offBy));

/** Friction or easing by the frame shows at every rate. Seen at one rate of several, it may be two entities taken for one. */
const isStray = ({ first }: Evidence, drift: Drift): boolean =>
  first.others.length > 2 && drift.ratios.size === 1 && causeOf(drift, first.baseline.rateHz) === 'step-dependent';

export const isFailing = (evidence: Evidence, drift: Drift): boolean =>
  magnitudeOf(drift) > evidence.thresholds.fail && !decorationOf(evidence, drift) && !isStray(evidence, drift);

/** One finding for entities that drift alike. The first of them stands for all. */
export function driftFault(evidence: Evidence, [drift, ...alike]: [Drift, ...Drift[]], isWholeGame: boolean): Fault {
  const { rates, first, engines } = evidence;
  const cause = causeOf(drift, first.baseline.rateHz);
  const decoration = decorationOf(evidence, drift);
  const named = blame(rates, drift.look, cause === 'limiter' ? 'loop' : 'statement');
  const subject =
    isWholeGame && !decoration
      ? 'The game'
      : `${named.entity}${alike.length > 0 ? `, like ${alike.length} more,` : ''}`;
  const updates = new Map([...drift.ratios.keys()].map((rateHz) => [rateHz, updatesAt(drift, rateHz)]));
  return {
    kind: decoration ? 'decoration' : cause,
    level: isFailing(evidence, drift) ? 'fail' : 'warn',
    message: `${subject} ${CAUSE_TEXT[cause]}, so its speed depends on the display.${decoration ? ` It seems to be decoration: ${decoration}.` : ''}`,
    measured: `speed ${byRate(drift.ratios, times)}${cause === 'limiter' ? `; updates a second: ${byRate(updates, (value) => value.toFixed(0))}` : ''}`,
    expected: `1.00× its speed at ${first.baseline.rateHz} Hz`,
    magnitude: magnitudeOf(drift),
    ...named,
    fix: adviceFor(cause, [...engines, rates.loop?.engine ?? '']),
  };
}

export function apexFaults({ rates, steered, thresholds }: Evidence): Fault[] {
  return confirmedApexShifts(rates, steered, thresholds.warn)
    .slice(0, 1)
    .map(({ look, jumps, ratio }) => ({
      kind: 'trajectory',
      level: offBy(ratio) > thresholds.fail ? 'fail' : 'warn',
      message: 'The height of a jump depends on the display, so some players cannot reach what others can.',
      measured: byRate(jumps, ({ heightPx, airtimeMs }) => `${heightPx.toFixed(0)} px in ${airtimeMs.toFixed(0)} ms`),
      expected: 'the same height at every rate',
      magnitude: offBy(ratio),
      ...blame(rates, look, 'statement'),
      fix: ADVICE.apex,
    }));
}

export function spawnFaults({ rates, first }: Evidence): Fault[] {
  const faults = first.others
    .flatMap(({ rateHz }) => spawnShifts(rates, rateHz))
    .filter(({ certain }) => certain)
    .map(({ look, rateHz, baseline, other }): Fault => {
      const tracks = tracksOf(first, look);
      const isEffect =
        tracks.length === 0 ||
        baseline > MAX_SPAWNS_PER_SECOND ||
        decorationSign(tracks.toSorted((a, b) => b.timesMs.length - a.timesMs.length).slice(0, 3));
      return {
        kind: 'counted-in-frames',
        level: isEffect || SIZE_ONLY.test(look) ? 'warn' : 'fail',
        message: `${look} appears more often on a faster display: its spawn, cooldown or chance is counted in frames.`,
        measured: `${other.toFixed(1)} a second at ${rateHz} Hz`,
        expected: `${baseline.toFixed(1)} a second, as at ${first.baseline.rateHz} Hz`,
        magnitude: offBy(other / baseline),
        ...blame(rates, look, 'loop'),
        fix: ADVICE.births,
      };
    });
  return failuresFirst(faults).slice(0, 2);
}

export function sampledOnceFault({ rates, first }: Evidence, drift: Drift): Fault {
  return {
    kind: 'rate-sampled-once',
    level: 'warn',
    message: 'The game measures the display once, so its speed is wrong after its window moves to another.',
    measured: `after a change from ${first.baseline.rateHz} Hz, speed ${byRate(drift.ratios, times)}`,
    expected: '1.00×, as before the change',
    ...blame(rates, drift.look, 'loop'),
    fix: ADVICE.sampled,
  };
}
