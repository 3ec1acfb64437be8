import { groupBy } from '../../analysis/group-by.ts';
import { typicalRepeats } from '../../analysis/repeats.ts';
import { mean, middleMean } from '../../analysis/statistics.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { offBy } from '../../analysis/timing/compare.ts';
import type { Blame } from '../../model/recordings/blame.ts';
import type { FrameStep, RateComparison, TimedPlay } from '../../model/recordings/timed-play.ts';
import type { Fault } from '../../model/result.ts';
import { ADVICE, adviceFor, adviceOn, CAUSE_TEXT } from './advice.ts';
import { blameOf, placeOf } from './blame.ts';
import { causeOf } from './causes.ts';
import { describeRatios } from './figures.ts';
import type { Group } from './groups.ts';
import { asSentence, COSMETIC_SIGNS, nameOf } from './naming.ts';
import { byRate, times } from './wording.ts';

type Account = Pick<Fault, 'kind' | 'message' | 'measured' | 'expected' | 'fix'> & { culprit: 'statement' | 'loop' };

function spawnAccount(signal: Assessed, subject: string, referenceHz: number): Account {
  const { readings, action, worstHz, ratio } = signal;
  const usual = mean(readings.map(({ reference }) => reference));
  const unit = action ? `for each ${action}` : 'a second';
  return {
    kind: 'counted-in-frames',
    message: `${subject} is counted in frames: it comes ${ratio > 1 ? 'more' : 'less'} often at ${worstHz} Hz.`,
    measured: `${(usual * ratio).toFixed(1)} ${unit} at ${worstHz} Hz`,
    expected: `${usual.toFixed(1)} ${unit}, as at ${referenceHz} Hz`,
    fix: ADVICE.births,
    culprit: 'loop',
  };
}

function reachAccount({ readings, action }: Assessed, subject: string, referenceHz: number): Account {
  const reaches = [...groupBy(readings, ({ rateHz }) => rateHz)].sort(([a], [b]) => a - b);
  const px = (values: number[]): string => `${middleMean(values).toFixed(0)} px`;
  return {
    kind: 'trajectory',
    message: `${subject} goes another distance for "${action}" on another display, so some players cannot reach what others can.`,
    measured: byRate(new Map(reaches), (own) => px(own.map(({ other }) => other))),
    expected: `${px(readings.map(({ reference }) => reference))}, as at ${referenceHz} Hz`,
    fix: ADVICE.apex,
    culprit: 'statement',
  };
}

function speedAccount(
  signal: Assessed,
  subject: string,
  comparison: RateComparison,
  engines: string[],
  blame: Blame,
): Account {
  const cause = causeOf(signal, comparison, blame);
  const quantity = signal.measure === 'acceleration' ? 'acceleration' : 'speed';
  const typical = new Map(
    comparison.frameRuns.flatMap(typicalRepeats).map((each) => [each.rateHz, each.movesPerSecond]),
  );
  const updates = cause === 'limiter' ? `; updates a second: ${byRate(typical, (value) => value.toFixed(0))}` : '';
  return {
    kind: cause,
    message: `${subject} ${CAUSE_TEXT[cause]}, so its speed depends on the display.`,
    measured: `${quantity} ${describeRatios(signal)}${updates}`,
    expected: `1.00× its ${quantity} at ${comparison.ratesHz[0]} Hz`,
    fix: adviceFor(cause, [...engines, comparison.loop?.engine ?? '']),
    culprit: cause === 'limiter' ? 'loop' : 'statement',
  };
}

/** How far off a signal is, at its worst rate and at each. */
export const magnitudesOf = ({ ratio, ratios }: Assessed): Pick<Fault, 'magnitude' | 'magnitudes'> => ({
  magnitude: offBy(ratio),
  magnitudes: Object.fromEntries([...ratios].map(([rateHz, each]) => [rateHz, Number(offBy(each).toFixed(3))])),
});

export function groupFault(group: Group, comparison: RateComparison, engines: string[], isWholeGame: boolean): Fault {
  const { leader, clearest, looks } = group;
  const [referenceHz = 60] = comparison.ratesHz;
  const blame = blameOf(comparison, group, isWholeGame);
  const company = looks.size > 1 ? `, like ${looks.size - 1} more,` : '';
  const subject = isWholeGame ? 'The game' : `${asSentence(nameOf(leader, comparison))}${company}`;
  const { culprit, ...account } =
    clearest.quantity === 'spawn' || clearest.quantity === 'sound'
      ? spawnAccount(clearest, subject, referenceHz)
      : clearest.measure === 'reach'
        ? reachAccount(clearest, subject, referenceHz)
        : speedAccount(clearest, subject, comparison, engines, blame);
  const sign = COSMETIC_SIGNS[leader.role];
  return {
    ...account,
    ...(sign && { message: `${account.message} It seems to be decoration: ${sign}.` }),
    ...(sign && account.kind !== 'counted-in-frames' && { kind: 'decoration' }),
    level: leader.fails ? 'fail' : 'warn',
    ...magnitudesOf(clearest),
    ...placeOf(comparison, leader.look, culprit, blame),
    fix: adviceOn(blame, isWholeGame ? comparison.blame?.perFrame : 0, engines) ?? account.fix,
  };
}

export const sampledOnceFault = (signal: Assessed, comparison: RateComparison): Fault => ({
  kind: 'rate-sampled-once',
  level: 'warn',
  message: 'The game measures the display once, so its speed is wrong after its window moves to another.',
  measured: `after a change from ${comparison.ratesHz[0]} Hz, speed ${describeRatios(signal)}`,
  expected: '1.00×, as before the change',
  ...placeOf(comparison, signal.look, 'loop'),
  fix: ADVICE.sampled,
});

/** How far off play is by them was not measured, so they warn. One that another finding names is left to that. */
export function frameStepFaults(
  { frameSteps = [], ...comparison }: TimedPlay,
  others: Fault[],
  engines: string[],
): Fault[] {
  const isNamed = ({ statement: { source } }: FrameStep): boolean =>
    others.some((fault) =>
      [fault, ...(fault.changes ?? [])].some(
        (each) => each.source?.file === source.file && each.source.line === source.line,
      ),
    );
  const unnamed = frameSteps.filter((step) => !isNamed(step));
  const [referenceHz = 60] = comparison.ratesHz;
  return [...groupBy(unnamed, ({ statement }) => statement.flaw === 'remainder')].map(([isRemainder, own]): Fault => {
    const [{ look, rateHz, byMs }] = own;
    const blame = { statements: own.map(({ statement }) => statement), isProven: true };
    const parting = `${look} is drawn otherwise within ${Math.ceil(byMs / 1000)} s`;
    const account = isRemainder
      ? {
          kind: 'limiter',
          message:
            'A frame limiter counts its remainder twice, so the game’s time runs at another pace on each display.',
          measured: `it adds up to more time than has passed; given the true time, ${parting}`,
        }
      : {
          kind: 'frame-step',
          message: `${own.length > 1 ? `${own.length} statements go` : 'A statement goes'} by frames, so play takes another course on a fast display.`,
          measured: `it runs ${times(rateHz / referenceHz)} as often at ${rateHz} Hz; held to ${referenceHz} a second, ${parting}`,
        };
    return {
      ...account,
      level: 'warn',
      expected: 'the same course at every rate',
      ...placeOf(comparison, look, 'statement', blame),
      fix: adviceOn(blame, 0, engines) as string,
    };
  });
}
