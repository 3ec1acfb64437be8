import type { Remedy, Tally } from '../../model/calls/sites.ts';
import { lastNameOf } from '../code-names.ts';
import { groupBy } from '../group-by.ts';
import type { Node } from '../syntax.ts';
import { contains, has, isRandom, lotteryIn, rootsIn, textOf } from './shapes.ts';
import type { Site } from './sites.ts';
import { joined } from './tallies.ts';
import { isClockUnit, UNIT_SLACK, UNITS_PER_MS, type Unit, unitAt, unitWithRemainder } from './units.ts';

/** A site's tallies at the reference rate and at another. */
export interface Observed<S extends Site = Site> {
  id: number;
  site: S;
  usual: Tally;
  other: Tally;
}

const MIN_RUNS = 3;
/** As powers of the ratio of the rates. A step that goes by time shrinks with a power of -1, and calls in each frame grow with 1. */
const POWER = { sameStep: -0.45, moreRuns: 0.3 };
const CERTAIN = { runs: 12, sizePower: 0.2, fedShare: 0.15 };
/** A limiter that holds 75 Hz to 60 leaves three runs in four unbroken. */
export const UNBROKEN_SHARE = 0.8;
const FED_SHARE = 0.3;
/** A limiter lets at least this many frames a second through. */
const MIN_LIMIT_HZ = 14;
/** What libraries call the methods that move things. The name only picks what is worth an experiment. */
const MOVING_CALL =
  /^(step|update|tick|advance|simulate|add|sub|mul|move|translate|rotate|s?lerp|damp|apply|increment|decrement|scale)/i;

const TIME_NAME = /^(dt|delta|elapsed)/i;

/** The sites that ran at both rates. */
export function observedOf<S extends Site>(tallies: Tally[], sites: S[], referenceHz: number): Observed<S>[] {
  return [...groupBy(joined(tallies), ({ site }) => site)]
    .flatMap(([id, own]) => {
      const [usual, other] = [true, false].map((isUsual) =>
        own.find(({ rateHz }) => (rateHz === referenceHz) === isUsual),
      );
      const site = sites[id];
      return site && usual && other && usual.runs >= MIN_RUNS ? [{ id, site, usual, other }] : [];
    })
    .sort((a, b) => a.usual.order - b.usual.order);
}

export const paceOf = ({ passed, passedMs }: Tally): number => passed / passedMs;

/** The unit in which a site's number is the time since it last ran. */
export const unitOf = (tally: Tally): Unit | undefined => unitAt(paceOf(tally));

const powerOf = ({ usual, other }: Observed, measure: (tally: Tally) => number): number =>
  Math.log(measure(other) / measure(usual)) / Math.log(other.rateHz / usual.rateHz);

export const sizeOf = ({ logSum, values }: Tally): number => Math.exp(logSum / values);

const runsPerSecond = ({ runs, frames, rateHz }: Tally): number => (runs * rateHz) / frames;

/** While it runs at all, it does so once in each frame. How often it runs may depend on what the player did at each rate. */
const isUnbroken = ({ usual, other }: Observed): boolean =>
  [usual, other].every(({ unbroken, runs }) => unbroken > UNBROKEN_SHARE * runs);

const runsInEachFrame = (each: Observed): boolean => isUnbroken(each) || powerOf(each, runsPerSecond) > POWER.moreRuns;

const keepsSize = (each: Observed): boolean => powerOf(each, sizeOf) > POWER.sameStep;

const isHeld = ({ site }: Observed): boolean => site.kind === 'value' || site.kind === 'parameter';

/** Holds the time since the last frame, at both rates. */
export const isDelta = (each: Observed): boolean =>
  isHeld(each) && !!unitOf(each.usual) && unitOf(each.usual) === unitOf(each.other) && runsInEachFrame(each);

/** It adds to something, and so builds up from frame to frame. For a call, a helper does. */
function accumulates({ site, usual, other }: Observed): boolean {
  const [varied, fed] = [usual.varied + other.varied, usual.fed + other.fed];
  return site.isStored || site.kind === 'call' ? varied > 0 : fed >= MIN_RUNS && fed > FED_SHARE * varied;
}

export const addingOf = <S extends Site>(observed: Observed<S>[]): Observed<S>[] =>
  observed.filter((each) => runsInEachFrame(each) && !isHeld(each) && each.usual.values > 0 && accumulates(each));

const isModulo = (node: Node): boolean => node.type === 'BinaryExpression' && node.operator === '%';

/** `Math.random() < 0.01` and `frame % 60 === 0`. */
const isOccasional = ({ site: { operand } }: Observed): boolean =>
  has(operand, (node) => isRandom(node) || isModulo(node));

function limitOf({ id: site, usual, other }: Observed): Remedy[] {
  return [true, false].flatMap((value): Remedy[] => {
    const [often, otherwise] = [usual, other].map(({ trues, calls }) => (value ? trues : calls - trues) / calls) as [
      number,
      number,
    ];
    const perSecond = often * usual.rateHz;
    const isLimit = usual.calls === usual.runs && perSecond >= MIN_LIMIT_HZ && otherwise > 0 && otherwise < 0.8 * often;
    // A limiter opens and shuts all the time. `if (!isDead)` is only false more often where the game is lost sooner.
    const flickers = other.flips >= Math.min(other.trues, other.calls - other.trues) / 2;
    return isLimit && flickers && usual.runs > 0.8 * usual.frames
      ? [{ site, how: 'limit', value, perMs: perSecond / 1000 }]
      : [];
  });
}

/** Numbers that pass for a frame's time at the reference rate, by their size or by the parameter that they fill, and not at the other. */
function timesOf(observed: Observed[]): Remedy[] {
  const isConstant = (each: Observed): boolean => Math.abs(powerOf(each, sizeOf)) < UNIT_SLACK;
  const named = observed.filter(
    (each) => each.site.kind === 'parameter' && TIME_NAME.test(lastNameOf(each.site.operand)) && isConstant(each),
  );
  return observed.flatMap((each): Remedy[] => {
    const { id, site, usual, other } = each;
    const hasSize = isClockUnit(unitOf(usual)) && !Number.isInteger(usual.largest) && /value|step/.test(site.kind);
    const isPassed =
      site.kind === 'value' && !site.target && named.some((parameter) => parameter.usual.largest === usual.largest);
    const isOff = Math.abs(paceOf(other) / paceOf(usual) - 1) > UNIT_SLACK;
    return (hasSize || isPassed) && isOff
      ? [{ site: id, how: 'retime', perMs: paceOf(usual), was: isConstant(each) ? 'constant' : 'less' }]
      : [];
  });
}

/**
 * The times that a limiter passes on whole, while it also keeps their remainder for the next. They are too long by up to a
 * frame of the display, so by another share at each rate.
 */
export function remaindersOf(observed: Observed[]): Remedy[] {
  const tests = observed.filter(({ site }) => site.kind === 'test');
  const isTested = ({ site, other }: Observed): boolean =>
    tests.some(
      (test) =>
        test.site.owner === site.owner &&
        other.runs < UNBROKEN_SHARE * test.other.runs &&
        [...rootsIn(test.site.operand)].some((root) => rootsIn(site.operand).has(root)),
    );
  return observed.flatMap((each): Remedy[] => {
    const paces = [each.usual, each.other].map(paceOf);
    const [least, most] = [Math.min(...paces), Math.max(...paces)];
    const unit = unitWithRemainder(least);
    const perMs = unit && unit === unitWithRemainder(most) && UNITS_PER_MS[unit];
    if (!perMs || each.site.kind !== 'value' || most < (1 + UNIT_SLACK) * perMs || !isTested(each)) return [];
    // A time that is only scaled, to speed the game up, is too long by one share at all rates, and by none that is worked out beside it.
    const isExcess = ({ site, usual }: Observed): boolean =>
      site.owner === each.site.owner &&
      has(site.operand, isModulo) &&
      isClockUnit(unitAt(paceOf(usual) / (paceOf(each.usual) / perMs - 1)));
    return most > (1 + UNIT_SLACK) * least || observed.some(isExcess)
      ? [{ site: each.id, how: 'retime', perMs, was: 'more' }]
      : [];
  });
}

/** The remedies that are worth an experiment, by how a fault comes about. Each list is in the order in which its code runs. */
export interface Suspects {
  /** A frame's time that is a constant, or in which time is lost or counted twice. */
  times: Remedy[];
  limiters: Remedy[];
  /** Steps that are as large at both rates, while there are more of them. */
  steps: Remedy[];
  /** What may go by frames, though the tallies do not show it: easing behind a variable, and calls into a library. */
  others: Remedy[];
}

export const pacing = ({ site, trues, calls }: Tally): Remedy => ({ site, how: 'pace', idle: trues > calls / 2 });

const pace = ({ usual }: Observed): Remedy => pacing(usual);

export function suspectsOf(observed: Observed[]): Suspects {
  const perFrame = observed.filter(runsInEachFrame);
  const deltas = new Set(observed.filter(isDelta).map(({ site }) => site.target && lastNameOf(site.target)));
  const shrinking = perFrame.filter((each) => isHeld(each) && each.usual.values > 0 && !keepsSize(each));
  const usesTime = ({ site }: Observed): boolean =>
    has(site.operand, (node) => node.type === 'Identifier' && deltas.has(node.name)) ||
    shrinking.some((each) => each.site.owner === site.owner && contains(site.operand, each.site.operand));
  const adding = addingOf(observed);
  const remainders = remaindersOf(observed);
  const tests = perFrame.filter(({ site }) => site.kind === 'test');
  const moves = ({ site: { node, isDiscarded }, usual }: Observed): boolean =>
    node.type === 'CallExpression' &&
    !!isDiscarded &&
    !usual.isNative &&
    usual.values === 0 &&
    MOVING_CALL.test(lastNameOf(node.callee));
  return {
    times: [...remainders, ...timesOf(observed).filter(({ site }) => !remainders.some((each) => each.site === site))],
    limiters: tests.flatMap(limitOf),
    steps: [...adding.filter(keepsSize), ...tests.filter(isOccasional)].filter((each) => !usesTime(each)).map(pace),
    others: [...adding.filter((each) => !keepsSize(each)), ...perFrame.filter(moves).toReversed()]
      .filter((each) => !usesTime(each))
      .map(pace),
  };
}

/** The steps whose tallies alone leave no doubt that they go by frames. A vector that is only borrowed for a sum does not feed on itself. */
export function certainStepsOf(observed: Observed[]): Remedy[] {
  const suspects = new Set(suspectsOf(observed).steps.map(({ site }) => site));
  const isFrequent = (each: Observed): boolean => each.usual.runs >= CERTAIN.runs && isUnbroken(each);
  const isCertain = (each: Observed): boolean => {
    const { id, site, usual, other } = each;
    if (!suspects.has(id) || !isFrequent(each)) return false;
    if (site.kind === 'test') {
      const chance = lotteryIn(site.operand)?.right;
      return observed.some((each) => each.site.operand === chance && isFrequent(each));
    }
    const feeds =
      site.kind === 'ease' ? site.isStored : usual.fed + other.fed > CERTAIN.fedShare * (usual.varied + other.varied);
    // What events have gathered since the last frame, as a mouse's movement, is 0 in most frames of a fast display.
    return (
      !!feeds &&
      other.flowing > UNBROKEN_SHARE * other.valuedRuns &&
      Math.abs(powerOf(each, sizeOf)) < CERTAIN.sizePower
    );
  };
  return observed.filter(isCertain).map(pace);
}

/** `x -= speed` and `x += speed` in one function are one fault, and either alone cures it only half of the time. */
export function mirrorsOf(remedy: Remedy, steps: Remedy[], sites: (Site & { text: string })[]): Remedy[] {
  const own = sites[remedy.site];
  const wordsOf = ({ text, target, operand }: Site & { text: string }): string =>
    `${target && textOf(text, target)} ${textOf(text, operand)}`;
  const mirrors = steps.filter(({ site }) => {
    const other = sites[site];
    return own?.kind === 'step' && other?.owner === own.owner && wordsOf(other) === wordsOf(own);
  });
  return mirrors.includes(remedy) ? mirrors : [remedy];
}
