import { backlogOf } from '../../analysis/stall/backlog.ts';
import { leapOf } from '../../analysis/stall/evidence.ts';
import type { Table, Timeline } from '../../model/exhibit.ts';
import type { Absence, Crossing } from '../../model/recordings/absences.ts';
import type { Fault } from '../../model/result.ts';
import { describeAbsence, seconds } from './wording.ts';

const PLAY_SHOWN_MS = 1000;
const NOTHING = '–';
const HIDING = { leaving: 'blur, visibilitychange', returning: 'focus, visibilitychange' };
const STAGES = {
  chrome: { ...HIDING, away: 'Hidden: no frames, timers once a second' },
  firefox: { ...HIDING, away: 'Hidden: a frame and timers once a second' },
  blurred: { leaving: 'blur', returning: 'focus', away: 'Visible, with no focus' },
  hitch: { leaving: 'Last frame', returning: 'Next frame', away: 'A hitch: nothing runs, and no event fires' },
};

export function timelineOf(absence: Pick<Absence, 'kind' | 'durationMs'>, fault?: Fault): Timeline {
  const { leaving, away, returning } = STAGES[absence.kind];
  const backMs = PLAY_SHOWN_MS + absence.durationMs;
  return {
    type: 'timeline',
    title: `Before and after ${describeAbsence(absence)}`,
    events: [
      { atMs: 0, untilMs: PLAY_SHOWN_MS, label: 'Playing' },
      { atMs: PLAY_SHOWN_MS, label: leaving },
      { atMs: PLAY_SHOWN_MS, untilMs: backMs, label: away },
      { atMs: backMs, label: returning },
      fault ? { atMs: backMs, label: fault.measured, fault: true } : { atMs: backMs, label: 'No fault on return' },
    ],
  };
}

/** The time that a leap takes at its entity's speed. One that went on while the tab was hidden may make none on return. */
export const playMsOf = ({ leapMs, awayLeapsMs }: Crossing, { durationMs }: Absence): number =>
  Math.min(awayLeapsMs[1] ?? leapMs, durationMs);

/** What the table shows of each absence, and the sentence of a pass is made from. An oversized leap goes before others. */
const outcomesOf = (trials: Absence[], stepMs: number) =>
  trials
    .toSorted((a, b) => a.kind.localeCompare(b.kind) || a.durationMs - b.durationMs)
    .map((trial) => {
      const leap = leapOf(trial, stepMs) ?? leapOf(trial, 1);
      const playMs = leap ? playMsOf(leap, trial) : 0;
      const leapText = leap && `${leap.leapPx} px (${seconds(playMs)} of its motion)`;
      return { trial, leapPx: leap?.leapPx ?? 0, playMs, leapText, backlog: backlogOf(trial, trials) };
    });

/** It has the figures that `faults` quote, and no column that is empty throughout. */
export function tabulate(trials: Absence[], stepMs: number, faults: Fault[]): Table {
  const piledLook = faults.find(({ kind }) => kind === 'pile-up')?.entity;
  const columns = ['Absence', 'Entities moving', 'Largest leap', 'Steps on return', 'More on return'];
  const all = outcomesOf(trials, stepMs).map(({ trial, leapText, backlog }) =>
    [
      describeAbsence(trial),
      `${trial.crossings.length}`,
      leapText,
      backlog?.steps && Number(backlog.steps.toPrecision(2)).toLocaleString('en'),
      trial.growth.find(({ look }) => look === piledLook)?.added,
    ].map((cell) => `${cell || NOTHING}`),
  );
  // An absence that was made twice has two rows only if each has something of its own to tell.
  const isToldBy = (row: string[], other: string[]): boolean =>
    row.every((cell, at) => at === 1 || cell === NOTHING || cell === other[at]);
  const rows = all.filter(
    (row, at) => !all.some((other, otherAt) => isToldBy(row, other) && (otherAt > at || !isToldBy(other, row))),
  );
  const isUsed = (_: string, at: number): boolean => at < 3 || rows.some((row) => row[at] !== NOTHING);
  return {
    type: 'table',
    title: 'Absences',
    columns: columns.filter(isUsed),
    rows: rows.map((row) => row.filter(isUsed)),
  };
}

/** The summary of a game with no fault. It owns up to the largest leap in the table, and says why that is none. */
export function describeReturn(trials: Absence[], longestMs: number, stepMs: number, catchUp: boolean): string {
  const from = `from up to ${seconds(longestMs)} in a hidden tab.`;
  if (catchUp) return `The game came back running ${from}`;
  const [largest] = outcomesOf(trials, stepMs).sort((a, b) => b.leapPx - a.leapPx);
  if (!largest?.leapText) return `The game came back unharmed ${from}`;
  const { trial, leapText, playMs, backlog } = largest;
  const excuse =
    playMs < stepMs
      ? `under the limit of ${seconds(stepMs)}`
      : backlog || trial.unthrottled
        ? 'made in steps of the usual size'
        : 'and was not shown to be one oversized step';
  return `The game came back ${from} Its largest leap was ${leapText}, ${excuse}.`;
}
