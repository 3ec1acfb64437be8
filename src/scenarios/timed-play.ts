import { steeredLooks } from '../analysis/path.ts';
import { differencesIn } from '../analysis/timing/differences.ts';
import { leaderOf } from '../analysis/timing/leader.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
import { findFrameSteps } from './blame/frame-steps.ts';
import { blameRates } from './blame/rates.ts';
import { Budget } from './budget.ts';
import type { Scenario } from './scenario.ts';
import { compareRates } from './timed-play/compare-rates.ts';
import { film } from './timed-play/film.ts';
import { checkFirstStamps } from './timed-play/first-stamp.ts';

/** Enough frames for the loop to be seen. */
const WARM_UP_MS = 100;
/** The film shows the commonest fast display, where that is audited and is wrong. */
const FILMED_HZ = 144;
/** It only illustrates, so it is made if at least this share of the time limit is left. */
const FILM_SHARE = 0.4;
/** A game that has taken longer is mostly an engine's build, with little script of its own. */
const STEPS_SHARE = 0.5;

export const recordTimedPlay: Scenario<'timedPlay'> = async (studio) => {
  const { rates, thresholds, timeoutMs } = studio.settings;
  const [referenceHz = 60] = rates;
  const limits = { ...DIFFERENCE_LIMITS, ...thresholds['refresh-rate'] };
  const gameplay = await studio.need('gameplay');
  const [comparison, stampFaults] = await Promise.all([
    compareRates(studio, { ratesHz: rates, closeHz: rates.slice(1), frameRounds: 1, warmUpMs: WARM_UP_MS, ...limits }),
    gameplay.state === 'playing' ? checkFirstStamps(studio) : [],
  ]);
  const criteria = { steeredLooks: steeredLooks(gameplay.controls), ...limits };
  const found = differencesIn(comparison, criteria);
  const failing = found.differences.find(({ fails }) => fails);
  const filmedHz =
    failing && (Math.abs((failing.ratios.get(FILMED_HZ) ?? 1) - 1) > limits.fail ? FILMED_HZ : failing.worstHz);
  const mayHideMore =
    !failing && gameplay.state === 'playing' && rates.length > 1 && new Budget(studio).hasTime(STEPS_SHARE * timeoutMs);
  const [blame, frameSteps, filmed] = await Promise.all([
    found.differences.length > 0 ? blameRates(studio, gameplay, comparison, found) : undefined,
    // A game that does not run with its code changed has still been measured.
    mayHideMore ? findFrameSteps(studio, gameplay, rates).catch(() => undefined) : undefined,
    failing && filmedHz && new Budget(studio).hasTime(FILM_SHARE * timeoutMs)
      ? film(studio, gameplay, [referenceHz, filmedHz], leaderOf(failing, found.unsettled))
      : undefined,
  ]);
  return { ...comparison, stampFaults, blame, frameSteps, film: filmed };
};
