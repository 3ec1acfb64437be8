import { groupBy } from '../analysis/group-by.ts';
import { steeredLooks } from '../analysis/path.ts';
import type { Assessed } from '../analysis/timing/assess.ts';
import { offBy } from '../analysis/timing/compare.ts';
import { differencesIn } from '../analysis/timing/differences.ts';
import { isGameplay } from '../analysis/timing/roles.ts';
import { keepingTime, ranked, untimedRates } from '../analysis/timing/timed.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
import type { Fault } from '../model/result.ts';
import { conclude, defineAudit } from './audit.ts';
import { judgeRates } from './format-1/refresh-rate.ts';
import { speedExhibits } from './refresh-rate/exhibits.ts';
import { frameStepFaults, groupFault, sampledOnceFault } from './refresh-rate/faults.ts';
import { describeRatios } from './refresh-rate/figures.ts';
import { byClearness, type Group, groupsOf } from './refresh-rate/groups.ts';
import { asMetric, commonSpeed, coverageOf, doubtOf, speedOf } from './refresh-rate/measured.ts';
import { asSentence, nameOf } from './refresh-rate/naming.ts';
import { stampFaults } from './refresh-rate/stamps.ts';
import { unplayed } from './unplayed.ts';

const UNWATCHED =
  'Its statements could not be watched, as in WebAssembly, so a slow or rare effect of the frame rate would be missed.';
const UNSURE =
  'Statements go by frames, and too little of the gameplay could be timed to tell how far off it is. Raise --timeout, or pass --start steps that end in steady motion.';
const MAX_ROWS = 5;
/** Beside statements that go by frames, an action that came out alike once does not show that the game keeps time. */
const VOUCHING_READINGS = 3;

/** It comes after a warning whose line is proven, which may be its cause. */
const isLikelyWarning = ({ level, certainty }: Fault): boolean => level === 'warn' && certainty !== 'proven';

/** The best measured signal of each look that keeps time. One whose ratios stray by chance would only mislead. */
function steadyRows(keeping: Assessed[], groups: Group[], warn: number): Assessed[] {
  const steady = keeping.filter(
    ({ look, ratios, measure }) =>
      measure !== 'reach' &&
      !groups.some(({ looks }) => looks.has(look)) &&
      [...ratios.values()].every((ratio) => offBy(ratio) <= warn),
  );
  return ranked([...groupBy(steady, ({ look }) => look).values()].flatMap((own) => byClearness(own).slice(0, 1)));
}

export const refreshRate = defineAudit({
  id: 'refresh-rate',
  question: 'Does it play the same at every rate?',
  needs: ['gameplay', 'timedPlay'],
  thresholds: {
    fail: {
      value: DIFFERENCE_LIMITS.fail,
      about: 'Gameplay that differs from the reference rate by more than this share fails',
    },
    warn: { value: DIFFERENCE_LIMITS.warn, about: 'Anything that differs by more than this share warns' },
  },
  judgeFormat1: (gameplay, { rates }, thresholds) => rates && judgeRates(gameplay, rates, thresholds),
  judge({ gameplay, timedPlay }, thresholds) {
    const { ratesHz, pairs, film } = timedPlay;
    const [referenceHz = 60] = ratesHz;
    const absent = unplayed(gameplay);
    if (absent || ratesHz.length < 2) return absent ?? { verdict: 'inconclusive', summary: 'Only one rate was given.' };

    const criteria = { steeredLooks: steeredLooks(gameplay.controls), ...thresholds };
    const found = differencesIn(timedPlay, criteria);
    const { calibration, isThroughout } = found;
    const groups = calibration ? [] : groupsOf(found);
    const [switched] = [...found.differences, ...found.unsettled];
    const measured = [
      ...groups.map((group, order) => groupFault(group, timedPlay, gameplay.engines, isThroughout && order === 0)),
      ...(calibration === 'once' && switched ? [sampledOnceFault(switched, timedPlay)] : []),
    ];
    const faults = [
      ...measured,
      ...(calibration ? [] : frameStepFaults(timedPlay, measured, gameplay.engines)),
      ...stampFaults(timedPlay),
    ].sort((a, b) => Number(isLikelyWarning(a)) - Number(isLikelyWarning(b)));
    const [worst] = groups;
    const keeping = keepingTime(found.assessed, criteria);
    const isOff = worst && isGameplay(worst.leader.role) && worst.leader.quantity !== 'spawn';
    const speed = isOff ? speedOf(worst.clearest) : commonSpeed(keeping);
    const untimed = untimedRates(found.assessed, ratesHz, criteria);
    const unseen = untimed.length > 0 ? ` Nothing moved that could be timed at ${untimed.join(', ')} Hz.` : '';
    const alike = calibration
      ? `It measures the display, and plays at the same speed when it has ${timedPlay.booted?.rateHz} Hz from the start.`
      : `It plays at the same speed at ${ratesHz.filter((rateHz) => !untimed.includes(rateHz)).join(', ')} Hz, through ${Math.round(pairs.playedMs / 1000)} s of play.${unseen}`;
    const subject = worst && (isThroughout ? 'It' : asSentence(nameOf(worst.leader, timedPlay)));
    const isSpeed = worst?.leader.fails && worst.clearest.measure === 'speed';
    const summary = isSpeed
      ? `${subject} plays at ${describeRatios(worst.clearest)}, against ${referenceHz} Hz.`
      : (faults[0]?.message ?? alike);
    const steady = steadyRows(isThroughout ? [] : keeping, groups, thresholds.warn);
    const shown = [...groups, ...steady.map((signal) => ({ leader: signal, clearest: signal }))].slice(0, MAX_ROWS);
    const isUnsure =
      !isOff &&
      faults.some(({ kind }) => kind === 'frame-step') &&
      keeping.every(({ readings }) => readings.length < VOUCHING_READINGS);
    return {
      ...conclude(faults, doubtOf(timedPlay, found, criteria, 'Hz') ?? (isUnsure ? UNSURE : undefined), summary),
      coverage: {
        ...coverageOf(timedPlay, found),
        cut: timedPlay.frameSteps || worst?.leader.fails ? [] : [UNWATCHED],
      },
      metrics: { speed: { [referenceHz]: 1, ...asMetric(speed) } },
      exhibits: speedExhibits(shown, timedPlay, groups.length > 0 ? film : undefined),
    };
  },
});
