import { backlogOf } from '../../analysis/stall/backlog.ts';
import { leapOf } from '../../analysis/stall/evidence.ts';
import type { Table, Timeline } from '../../model/exhibit.ts';
import type { Absence } from '../../model/recordings/absences.ts';
import type { Fault } from '../../model/result.ts';
import { describeAbsence } from './wording.ts';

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

export function tabulate(trials: Absence[]): Table {
  const rows = trials
    .toSorted((a, b) => a.kind.localeCompare(b.kind) || a.durationMs - b.durationMs)
    .map((trial): [string, string[]] => {
      const leap = leapOf(trial, 1);
      const steps = backlogOf(trial, trials)?.steps;
      const cells = [`${trial.crossings.length}`, leap ? `${leap.leapPx} px` : '-', steps ? `${steps}` : '-'];
      return [describeAbsence(trial), cells];
    });
  return {
    type: 'table',
    title: 'Absences',
    columns: ['Absence', 'Things moving', 'Largest leap', 'Steps on return'],
    rows: [...new Map(rows)].map(([absence, cells]) => [absence, ...cells]),
  };
}
