import { steeredLooks } from '../analysis/path.ts';
import { assess, wouldFail, Z } from '../analysis/timing/assess.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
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
  const failing =
    comparison.repeat &&
    assess(comparison.pairs, criteria).find((signal) => wouldFail(signal, criteria) && signal.z >= Z.suspect);
  if (!failing || !new Budget(studio).hasTime(FILM_SHARE * timeoutMs)) return { ...comparison, stampFaults };
  const filmedHz = Math.abs((failing.ratios.get(FILMED_HZ) ?? 1) - 1) > limits.fail ? FILMED_HZ : failing.worstHz;
  return { ...comparison, stampFaults, film: await film(studio, gameplay, [referenceHz, filmedHz]) };
};
