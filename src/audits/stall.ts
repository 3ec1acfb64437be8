import { backlogOf } from '../analysis/stall/backlog.ts';
import { leapOf } from '../analysis/stall/evidence.ts';
import type { Table } from '../model/exhibit.ts';
import type { Absence } from '../model/recordings/absences.ts';
import { defineAudit, verdictOf } from './audit.ts';
import {
  backlogFault,
  describeAbsence,
  freezeFault,
  jumpFault,
  pileUpFault,
  secondLoopFault,
  seconds,
} from './stall/faults.ts';
import { unplayed } from './unplayed.ts';

function tabulate(trials: Absence[]): Table {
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

export const stall = defineAudit({
  id: 'stall',
  question: 'After a hidden tab or a long hitch: no jump, backlog, pile-up, second loop or dead game?',
  needs: ['gameplay', 'absences'],
  thresholds: {
    stepMs: { value: 500, about: 'One step of this many milliseconds is oversized' },
    backlogMs: { value: 2000, about: 'The most play, in milliseconds, that may be made up on return' },
    piledUp: { value: 5, about: 'This many things added while the game is frozen are a pile-up' },
  },
  judge({ gameplay, absences }, { stepMs, backlogMs, piledUp }, { catchUp }) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;

    const backlog = backlogFault(absences, backlogMs);
    const jump = jumpFault(absences, stepMs, gameplay.engines);
    // A backlog is the better account of a leap, unless the leap is the graver of the two.
    const lostTime = backlog && (backlog.level === 'fail' || jump?.level !== 'fail') ? backlog : jump;
    const found = [
      ...(catchUp ? [] : [lostTime, pileUpFault(absences, piledUp)]),
      secondLoopFault(absences),
      freezeFault(absences),
    ]
      .filter((fault) => fault !== undefined)
      .sort((a, b) => a.level.localeCompare(b.level));

    const hidden = absences.trials.filter(({ kind }) => kind === 'chrome');
    if (found.length === 0 && hidden.length === 0) {
      return {
        verdict: 'inconclusive',
        summary: 'Nothing was moving when the tab was hidden. Pass --start steps that end with the game in motion.',
      };
    }
    const longestMs = Math.max(0, ...hidden.map(({ durationMs }) => durationMs));
    const [worst] = found;
    return {
      verdict: verdictOf(found),
      summary:
        worst?.message ??
        `The game came back ${catchUp ? 'running' : 'unharmed'} from up to ${seconds(longestMs)} in a hidden tab.`,
      faults: found.map(({ shortestMs: _, steps: __, ...fault }) => fault),
      metrics: {
        absences: absences.trials.length,
        longestMs,
        shortestBreakingMs: worst?.shortestMs,
        stepsInOneFrame: backlog?.steps,
      },
      exhibits: [tabulate(absences.trials)],
    };
  },
});
