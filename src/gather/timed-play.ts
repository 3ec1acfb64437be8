import { steeredLooks } from '../analysis/path.ts';
import { differencesIn } from '../analysis/timing/differences.ts';
import { leaderOf } from '../analysis/timing/leader.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
import { FrameStepSearch } from './blame/frame-steps.ts';
import { blameRates } from './blame/rates.ts';
import { Budget, unlessOutOfTime } from './budget.ts';
import type { Gatherer } from './gatherer.ts';
import { compareRates } from './timed-play/compare-rates.ts';
import { film } from './timed-play/film.ts';
import { checkFirstStamps } from './timed-play/first-stamp.ts';

/** Enough frames for the loop to be seen. */
const WARM_UP_MS = 100;
/** The film shows the commonest fast display, where that is audited and is wrong. */
const FILMED_HZ = 144;
/** It only illustrates, so it is made if at least this share of the time limit is left. */
const FILM_SHARE = 0.4;

export const recordTimedPlay: Gatherer<'timedPlay'> = async (context) => {
  const { rates, thresholds, timeoutMs } = context.settings;
  const [referenceHz = 60] = rates;
  const limits = { ...DIFFERENCE_LIMITS, ...thresholds['refresh-rate'] };
  const gameplay = await context.need('gameplay');
  const search = new FrameStepSearch(context, gameplay);
  const [comparison, stampFaults = []] = await Promise.all([
    compareRates(context, {
      ratesHz: rates,
      closeHz: rates.slice(1),
      frameRounds: 1,
      warmUpMs: WARM_UP_MS,
      ...limits,
      onFirstPairs: (isOff, { traffic }) => search.prepare(traffic.requests, isOff),
    }),
    gameplay.state === 'playing' ? checkFirstStamps(context).catch(unlessOutOfTime) : [],
  ]);
  const criteria = { steeredLooks: steeredLooks(gameplay.controls), ...limits };
  const found = differencesIn(comparison, criteria);
  const failing = found.differences.find(({ fails }) => fails);
  const filmedHz =
    failing && (Math.abs((failing.ratios.get(FILMED_HZ) ?? 1) - 1) > limits.fail ? FILMED_HZ : failing.worstHz);
  const blaming = found.differences.length > 0 ? blameRates(context, gameplay, comparison, found) : undefined;
  const isExplained = async (): Promise<boolean> =>
    !!failing && (found.isThroughout || !!(await blaming)?.signals.some(({ isProven }) => isProven));
  const [blame, frameSteps, filmed] = await Promise.all([
    blaming,
    isExplained().then((explained) => search.finish(!explained)),
    failing && filmedHz && new Budget(context).hasTime(FILM_SHARE * timeoutMs)
      ? film(context, gameplay, [referenceHz, filmedHz], leaderOf(failing, found.unsettled)).catch(unlessOutOfTime)
      : undefined,
  ]);
  return { ...comparison, stampFaults, blame, frameSteps, film: filmed };
};
