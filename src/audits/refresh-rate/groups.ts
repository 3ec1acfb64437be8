import { quantile } from '../../analysis/statistics.ts';
import { type Assessed, Z } from '../../analysis/timing/assess.ts';
import { isAlike } from '../../analysis/timing/compare.ts';
import type { Difference, Differences } from '../../analysis/timing/differences.ts';
import { leaderOf } from '../../analysis/timing/leader.ts';
import { isAxis } from '../../analysis/timing/reading.ts';
import { isGameplay } from '../../analysis/timing/roles.ts';
import { type Figures, marginsOf } from './figures.ts';

/** Signals that differ alike, and so most likely have one cause. */
export interface Group {
  /** It names the group. */
  leader: Difference;
  /** It gives the group's figures. */
  clearest: Assessed;
  looks: Set<string>;
}

const MAX_GROUPS = 4;
/** What speeds up or slows down reads too high or too low. */
function unevennessOf(readings: Assessed['readings']): number {
  const values = readings.map(({ reference }) => reference);
  return 1 - quantile(values, 0.2) / quantile(values, 0.8) || 0;
}

/** How far it is off the other way at some rate, as where one of its few readings met a collision. */
const contrarinessOf = (ratio: number, ratios: Assessed['ratios']): number =>
  Math.max(0, ...[...ratios.values()].map((each) => -Math.sign(ratio - 1) * Math.log(each)));

/** Signals that say the same, those with the least scatter and a ratio at the most rates first. */
export function byClearness(signals: Assessed[]): Assessed[] {
  const blurOf = ({ measure, scatter, readings, ratio, ratios }: Assessed): number =>
    Number(measure === 'amount') +
    scatter +
    contrarinessOf(ratio, ratios) +
    0.3 * unevennessOf(readings) +
    0.1 / readings.length +
    0.1 / ratios.size +
    (ratios.size === readings.length ? 0.05 : 0);
  return signals.toSorted((a, b) => blurOf(a) - blurOf(b));
}

/** The clearest, with the others' ratios at the rates that it lacks. */
function summaryOf(signals: Assessed[]): (Assessed & Figures) | undefined {
  const sorted = byClearness(signals);
  const ratios = [...new Map(sorted.toReversed().flatMap((signal) => [...signal.ratios]))].sort(([a], [b]) => a - b);
  const margins = new Map(sorted.toReversed().flatMap((signal) => [...marginsOf(signal)]));
  return sorted[0] && { ...sorted[0], ratios: new Map(ratios), margins };
}

/** One that fails is never told by one that warns, nor a spawn by a speed, unless the whole game is off. */
export function groupsOf({ differences, unsettled, assessed, isThroughout }: Differences): Group[] {
  const groups: Difference[][] = [];
  const belongs = (signal: Difference, [leader]: Difference[]): boolean =>
    !!leader &&
    (leader.fails || !signal.fails) &&
    ((isThroughout && leader.fails) ||
      ((leader.quantity === 'spawn') === (signal.quantity === 'spawn') &&
        (signal.looks.some((look) => leader.looks.includes(look)) ||
          (leader.fails && signal.measure === 'amount' && isAxis(signal.quantity)) ||
          (isGameplay(leader.role) === isGameplay(signal.role) && isAlike(leader, signal)))));
  for (const signal of differences.toSorted((a, b) => Number(b.fails) - Number(a.fails))) {
    const group = groups.find((members) => belongs(signal, members));
    if (group) group.push(signal);
    else groups.push([signal]);
  }
  return groups.slice(0, MAX_GROUPS).map((members) => {
    const leader = leaderOf(members[0] as Difference, unsettled);
    // A signal that is off with the whole game needs no full proof of its own to give its speed.
    const witnesses =
      isThroughout && leader.fails
        ? [...members, ...assessed.filter(({ role, z }) => isGameplay(role) && z >= Z.promising)]
        : members;
    // What also comes more often in plain play need not be the doing of an action.
    const isAnyTime = leader.measure === 'count' && members.some((member) => member.measure === 'amount');
    const measure = isThroughout && leader.fails ? 'speed' : isAnyTime ? 'amount' : leader.measure;
    const alike = witnesses.filter(
      (signal) =>
        signal.measure === measure && members.some((member) => isAlike(signal, member) || isAlike(member, signal)),
    );
    return {
      leader,
      clearest: summaryOf(alike) ?? leader,
      looks: new Set([leader, ...members].flatMap(({ looks }) => looks)),
    };
  });
}
