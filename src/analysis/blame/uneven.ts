import type { Remedy, Tally } from '../../model/calls/sites.ts';
import { lotteryIn } from './shapes.ts';
import type { Site } from './sites.ts';
import { isDelta, type Observed, pacing, UNBROKEN_SHARE } from './suspects.ts';
import { joined } from './tallies.ts';
import { FRAME_MS, isClockUnit, unitAt } from './units.ts';

// Where short and long frames take turns, a step that goes by time is small and large in turn. One that goes by frames is
// steady, which shows within a twentieth of a second, so also in a spark or a dash that comes once.

const MIN_VOTES = 6;
const MOST_SHARE = 0.5;
/** A step that also turns or swings is not always steady, but it is hardly ever timed. A fixed step of 120 Hz is both. */
const TIMED_SHARE = 0.15;

const isMostly = (tally: Tally, vote: 'steady' | 'timed' | 'followed'): boolean =>
  tally.uneven >= MIN_VOTES && tally[vote] > MOST_SHARE * tally.uneven;

/** A speed that soon reaches its limit changes in few frames, and in those by just its step. */
const feedsUpToLimit = ({ followed, fed, varied }: Tally): boolean =>
  followed >= MIN_VOTES && Math.min(followed, fed) > MOST_SHARE * varied;

/** Whether the game takes each frame's time as it comes. Where an engine smooths it, all steps are steady. */
export const followsUnevenFrames = (observed: Observed[]): boolean =>
  observed.some(({ other }) => isMostly(other, 'timed')) &&
  !observed.some((each) => isDelta(each) && isMostly(each.other, 'steady'));

/** The steps that are steady and build up from frame to frame, and the chances that are rolled for at a steady rate. */
export function steadyStepsOf(tallies: Tally[], sites: Site[]): Remedy[] {
  const all = joined(tallies).sort((a, b) => a.order - b.order);
  // A fixed step is steady too, but leaves out short frames, or is 0 in them.
  const steady = all.filter(
    (tally) =>
      isMostly(tally, 'steady') &&
      tally.timed < TIMED_SHARE * tally.steady &&
      tally.flowing > UNBROKEN_SHARE * (tally.flowing + tally.skipping),
  );
  const steadyNodes = new Set(steady.map(({ site }) => sites[site]?.operand));
  // A sum that is not written back must be seen to feed on itself.
  const buildsUp = (tally: Tally, { kind, isStored }: Site): boolean =>
    kind === 'ease'
      ? !!isStored
      : feedsUpToLimit(tally) ||
        (isMostly(tally, 'followed') && (!!isStored || kind === 'call' || tally.fed > MOST_SHARE * tally.uneven));
  const goesByFrames = (tally: Tally, site: Site): boolean =>
    site.kind === 'test'
      ? tally.unbroken >= MIN_VOTES && steadyNodes.has(lotteryIn(site.operand)?.right ?? site.node)
      : steady.includes(tally) && buildsUp(tally, site);
  return all.flatMap((tally): Remedy[] => {
    const site = sites[tally.site];
    return site && goesByFrames(tally, site) ? [pacing(tally)] : [];
  });
}

/** The steady numbers that are a sixtieth of a second, and so may stand for the frame's time. */
export const frameConstantsOf = (tallies: Tally[], sites: Site[]): Remedy[] =>
  joined(tallies).flatMap((tally): Remedy[] => {
    const perMs = tally.largest / FRAME_MS;
    const isConstant =
      sites[tally.site]?.kind === 'value' && isMostly(tally, 'steady') && !Number.isInteger(tally.largest);
    return isConstant && isClockUnit(unitAt(perMs))
      ? [{ site: tally.site, how: 'retime', perMs, was: 'constant' }]
      : [];
  });

/** Those of some steps that went by time in these tallies. */
export function timedAmong(steps: Remedy[], tallies: Tally[]): Remedy[] {
  const timed = joined(tallies).filter(({ uneven, steady }) => uneven > 0 && steady < (1 - MOST_SHARE) * uneven);
  return steps.filter(({ site }) => timed.some((tally) => tally.site === site));
}
