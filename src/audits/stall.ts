import { leapOf } from '../analysis/stall/evidence.ts';
import type { Absence } from '../model/recordings/absences.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { tabulate, timelineOf } from './stall/exhibits.ts';
import { backlogFault, freezeFault, jumpFault, pileUpFault, secondLoopFault } from './stall/faults.ts';
import { seconds } from './stall/wording.ts';
import { unplayed } from './unplayed.ts';

function doubtOf(hidden: Absence[], all: Absence[], stepMs: number): string | undefined {
  if (!hidden.some(({ crossings }) => crossings.length > 0)) {
    return 'Nothing was moving when the tab was hidden. Pass --start steps that end with the game in motion.';
  }
  const wasCounted = all.some(({ surges, crossings }) => surges && crossings.length > 0);
  return !wasCounted && hidden.some((trial) => leapOf(trial, stepMs))
    ? 'Something leapt after an absence, and a second run could not tell why. Raise --timeout, or pass --start steps.'
    : undefined;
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
    const lostTime = backlog && (backlog.fault.level === 'fail' || jump?.fault.level !== 'fail') ? backlog : jump;
    const found = [
      ...(catchUp ? [] : [lostTime, pileUpFault(absences, piledUp)]),
      secondLoopFault(absences),
      freezeFault(absences),
    ]
      .filter((breakage) => breakage !== undefined)
      .sort((a, b) => a.fault.level.localeCompare(b.fault.level));

    const hidden = absences.trials.filter(({ kind }) => kind === 'chrome');
    const doubt = doubtOf(hidden, absences.trials, catchUp ? Infinity : stepMs);
    const faults = found.map(({ fault }) => fault);
    if (doubt && verdictOf(faults) !== 'fail') return { verdict: 'inconclusive', summary: doubt, faults };
    const longestMs = Math.max(0, ...hidden.map(({ durationMs }) => durationMs));
    const [worst] = found;
    return {
      verdict: verdictOf(faults),
      summary:
        worst?.fault.message ??
        `The game came back ${catchUp ? 'running' : 'unharmed'} from up to ${seconds(longestMs)} in a hidden tab.`,
      faults,
      doubt,
      metrics: {
        absences: absences.trials.length,
        longestMs,
        shortestBreakingMs: worst?.shortestMs,
        stepsInOneFrame: backlog?.steps,
      },
      exhibits: [
        timelineOf(worst?.absence ?? { kind: 'chrome', durationMs: longestMs }, worst?.fault),
        tabulate(absences.trials),
      ],
    };
  },
});
