import { twinsOf } from '../analysis/stall/compare-aftermaths.ts';
import { hasUnexplainedLeap } from '../analysis/stall/evidence.ts';
import { pileUpOf } from '../analysis/stall/pile-up.ts';
import { describeInput, isSteered, mainControls } from '../model/controls.ts';
import type { Absence } from '../model/recordings/absences.ts';
import { conclude, defineAudit } from './audit.ts';
import {
  billFault,
  deadControlsFault,
  displacementFault,
  latePileUpFault,
  roundLostFault,
} from './stall/aftermath-faults.ts';
import { describeReturn, tabulate, timelineOf } from './stall/exhibits.ts';
import {
  backlogFault,
  freezeFault,
  jumpFault,
  pileUpFault,
  secondLoopFault,
  unseenBacklogFault,
  unseenJumpFault,
} from './stall/faults.ts';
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
    return 'Something leapt after a hidden tab, and a second run could not tell why. Raise --timeout, or pass --start steps.';
  }
  return pileUpOf(trials, piledUp)?.tested === false
    ? 'More entities were there after a hidden tab, and too few long ones were played to tell why. Raise --timeout or --stall.'
    : undefined;
}

export const stall = defineAudit({
  id: 'stall',
  question: 'After a hidden tab or a long hitch: no jump, backlog, pile-up, loss, second loop or dead game?',
  needs: ['gameplay', 'absences'],
  thresholds: {
    stepMs: { value: 500, about: 'One simulation step of this many milliseconds is too long' },
    backlogMs: { value: 2000, about: 'The most play, in milliseconds, that may be made up on return' },
    piledUp: { value: 5, about: 'This many entities added while the game is frozen are a pile-up' },
  },
  judge({ gameplay, absences }, { stepMs, backlogMs, piledUp }, { catchUp, stallMs }) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;

    const twins = twinsOf(absences.aftermaths);
    const backlog =
      backlogFault(absences, backlogMs) ??
      (isSteered(gameplay.controls) ? unseenBacklogFault(absences, backlogMs) : undefined);
    const seen = jumpFault(absences, stepMs, gameplay.engines);
    // A timer goes on in a hidden tab, and sets the twins apart with no jump. Unity takes one step a second so.
    const jump =
      (seen?.fault.level !== 'fail' &&
        (!absences.timer || absences.blame?.isUnclamped) &&
        twins &&
        displacementFault(twins, absences, gameplay.engines)) ||
      (seen?.fault.level !== 'fail' &&
        isSteered(gameplay.controls) &&
        unseenJumpFault(absences, stepMs, gameplay.engines)) ||
      seen;
    // A backlog is the better account of a leap, unless the leap is the graver of the two.
    const lostTime = backlog && (backlog.fault.level === 'fail' || jump?.fault.level !== 'fail') ? backlog : jump;
    const makesUpTime = lostTime?.fault.level === 'fail';
    // With no timer to blame, a game that makes up all the lost time also makes up its spawns.
    const pileUp =
      absences.timer || !makesUpTime
        ? (pileUpFault(absences, piledUp) ?? (twins && latePileUpFault(twins, absences, piledUp)))
        : undefined;
    const lasting =
      twins && !makesUpTime
        ? [billFault(twins, absences, catchUp), catchUp ? undefined : roundLostFault(twins, absences)]
        : [];
    const found = [
      ...(catchUp ? [] : [lostTime, pileUp]),
      ...lasting,
      secondLoopFault(absences),
      freezeFault(absences) ?? (twins && deadControlsFault(twins, absences)),
    ]
      .filter((breakage) => breakage !== undefined)
      .sort((a, b) => a.fault.level.localeCompare(b.fault.level));

    // Where nothing moves by itself, what matters is that the game still answers. But a paddle that follows the pointer may have a ball to serve.
    const isTurnBased =
      !absences.trials.some(isTelling) && !isSteered(gameplay.controls.filter(({ kind }) => kind === 'pointer'));
    const isFollowed = twins && (twins.long.places.length > 0 || (twins.long.answers && isTurnBased));
    const longestMs = Math.max(
      isFollowed ? twins.long.durationMs : 0,
      ...absences.trials.filter(isTelling).map(({ durationMs }) => durationMs),
    );
    const whyIncomplete =
      gapIn(longestMs, stallMs) ??
      (catchUp || twins?.long.places.length ? undefined : unexplainedIn(absences.trials, stepMs, piledUp));
    const faults = found.map(({ fault }) => fault);
    const [worst] = found;
    const summary = worst?.fault.message ?? describeReturn(absences.trials, longestMs, stepMs, catchUp);
    const judgement = conclude(faults, whyIncomplete, summary);
    const coverage = {
      controls: mainControls(gameplay.controls).flatMap(describeInput),
      signals:
        new Set(absences.trials.flatMap(({ crossings }) => crossings.map(({ look }) => look))).size +
        (twins?.long.readouts.length ?? 0),
    };
    if (judgement.verdict === 'inconclusive') return { ...judgement, coverage };
    return {
      ...judgement,
      coverage,
      metrics: {
        absences: absences.trials.length,
        longestMs,
        shortestBreakingMs: worst?.shortestMs,
        stepsInOneFrame: backlog?.steps,
      },
      exhibits: [
        timelineOf(worst?.absence ?? { kind: 'chrome', durationMs: longestMs }, worst?.fault),
        tabulate(absences.trials, stepMs, faults),
      ],
    };
  },
});
