import { hasUnexplainedLeap } from '../analysis/stall/evidence.ts';
import { pileUpOf } from '../analysis/stall/pile-up.ts';
import type { Absence } from '../model/recordings/absences.ts';
import { conclude, defineAudit } from './audit.ts';
import { tabulate, timelineOf } from './stall/exhibits.ts';
import { backlogFault, freezeFault, jumpFault, pileUpFault, secondLoopFault } from './stall/faults.ts';
import { seconds } from './stall/wording.ts';
import { unplayed } from './unplayed.ts';

const isTelling = ({ kind, crossings }: Absence): boolean => kind === 'chrome' && crossings.length > 0;

function gapIn(longestMs: number, stallMs: number): string | undefined {
  if (longestMs >= stallMs) return undefined;
  const advice = 'Pass --start steps that end with the game in motion';
  return longestMs === 0
    ? `Nothing was moving when the tab was hidden. ${advice}.`
    : `Nothing could be followed through ${seconds(stallMs)} in a hidden tab. ${advice}, or raise --timeout.`;
}

function unexplainedIn(trials: Absence[], stepMs: number, piledUp: number): string | undefined {
  if (hasUnexplainedLeap(trials.filter(isTelling), stepMs)) {
    return 'Something leapt after an absence, and a second run could not tell why. Raise --timeout, or pass --start steps.';
  }
  return pileUpOf(trials, piledUp)?.tested === false
    ? 'More things were there after an absence, and too few long ones were played to tell why. Raise --timeout or --stall.'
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
  judge({ gameplay, absences }, { stepMs, backlogMs, piledUp }, { catchUp, stallMs }) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;

    const backlog = backlogFault(absences, backlogMs);
    const jump = jumpFault(absences, stepMs, gameplay.engines);
    // A backlog is the better account of a leap, unless the leap is the graver of the two.
    const lostTime = backlog && (backlog.fault.level === 'fail' || jump?.fault.level !== 'fail') ? backlog : jump;
    // With no timer to blame, a game that makes up all the lost time also makes up its spawns.
    const pileUp = absences.timer || lostTime?.fault.level !== 'fail' ? pileUpFault(absences, piledUp) : undefined;
    const found = [...(catchUp ? [] : [lostTime, pileUp]), secondLoopFault(absences), freezeFault(absences)]
      .filter((breakage) => breakage !== undefined)
      .sort((a, b) => a.fault.level.localeCompare(b.fault.level));

    const longestMs = Math.max(0, ...absences.trials.filter(isTelling).map(({ durationMs }) => durationMs));
    const doubt = gapIn(longestMs, stallMs) ?? (catchUp ? undefined : unexplainedIn(absences.trials, stepMs, piledUp));
    const faults = found.map(({ fault }) => fault);
    const [worst] = found;
    const unharmed = `The game came back ${catchUp ? 'running' : 'unharmed'} from up to ${seconds(longestMs)} in a hidden tab.`;
    const judgement = conclude(faults, doubt, worst?.fault.message ?? unharmed);
    if (judgement.verdict === 'inconclusive') return judgement;
    return {
      ...judgement,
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
