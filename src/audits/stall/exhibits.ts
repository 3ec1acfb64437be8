import { backlogOf } from '../../analysis/stall/backlog.ts';
import { leapOf } from '../../analysis/stall/evidence.ts';
import type { Table, Timeline } from '../../model/exhibit.ts';
import type { Absence, Crossing } from '../../model/recordings/absences.ts';
import type { Fault } from '../../model/result.ts';
import { describeAbsence, seconds } from './wording.ts';

const PLAY_SHOWN_MS = 1000;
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

/** An entity that went on step by step while the tab was hidden may have made no leap on return. */
const playMsOf = ({ leapMs, awayLeapsMs }: Crossing): number => Math.max(leapMs, ...awayLeapsMs);

const describeLeap = (leap: Crossing): string => `${leap.leapPx} px (${seconds(playMsOf(leap))} of its motion)`;

/** What the table shows of each absence, and the sentence of a pass is made from. */
const outcomesOf = (trials: Absence[]) =>
  trials
    .toSorted((a, b) => a.kind.localeCompare(b.kind) || a.durationMs - b.durationMs)
    .map((trial) => ({ trial, leap: leapOf(trial, 1), backlog: backlogOf(trial, trials) }));

export function tabulate(trials: Absence[]): Table {
  const all = outcomesOf(trials).map(({ trial, leap, backlog }) => ({
    absence: describeAbsence(trial),
    moving: trial.crossings.length,
    leap: leap ? describeLeap(leap) : '–',
    steps: backlog?.steps ? Number(backlog.steps.toPrecision(2)).toLocaleString('en') : '–',
  }));
  // An absence that was made twice has two rows only if they tell of different leaps.
  const rows = [...new Map(all.map((row) => [row.absence + row.leap, row])).values()];
  return {
    type: 'table',
    title: 'Absences',
    columns: ['Absence', 'Entities moving', 'Largest leap', 'Steps on return'],
    rows: rows.map(({ absence, moving, leap, steps }) => [absence, `${moving}`, leap, steps]),
  };
}

/** The summary of a game with no fault. It owns up to the largest leap in the table, and says why that is none. */
export function describeReturn(trials: Absence[], longestMs: number, stepMs: number, catchUp: boolean): string {
  const from = `from up to ${seconds(longestMs)} in a hidden tab.`;
  if (catchUp) return `The game came back running ${from}`;
  const [largest] = outcomesOf(trials)
    .flatMap(({ leap, ...rest }) => (leap ? [{ leap, ...rest }] : []))
    .sort((a, b) => b.leap.leapPx - a.leap.leapPx);
  if (!largest) return `The game came back unharmed ${from}`;
  const { trial, leap, backlog } = largest;
  const excuse =
    playMsOf(leap) < stepMs
      ? `under the limit of ${seconds(stepMs)}`
      : backlog || trial.unthrottled
        ? 'made in steps of the usual size'
        : 'and was not shown to be one oversized step';
  return `The game came back ${from} Its largest leap was ${describeLeap(leap)}, ${excuse}.`;
}
