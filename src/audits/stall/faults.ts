import { backlogOf } from '../../analysis/stall/backlog.ts';
import {
  anyLeapIn,
  drifts,
  oversizedStepOf,
  SHORT_MS,
  walkedOn,
  wasBounded,
  worldStayed,
} from '../../analysis/stall/evidence.ts';
import { pileUpOf } from '../../analysis/stall/pile-up.ts';
import { type Absence, type Absences, type Growth, WATCHED_AWAY_MS } from '../../model/recordings/absences.ts';
import type { Fault } from '../../model/result.ts';
import type { SourceSite } from '../../model/source.ts';
import { located } from '../audit.ts';
import { lineOf } from '../blame.ts';
import { BACKLOG_ADVICE, clampAdvice, FREEZE_ADVICE, PILE_UP_ADVICE, SECOND_LOOP_ADVICE } from './advice.ts';
import { playMsOf } from './exhibits.ts';
import { describeAbsence, seconds } from './wording.ts';

/** A fault, the absence that its message tells of, and the shortest that showed it. */
export interface Breakage {
  fault: Fault;
  absence: Pick<Absence, 'kind' | 'durationMs'>;
  shortestMs: number;
  steps?: number;
}

const WATCHED_ABSENCE = { kind: 'chrome', durationMs: WATCHED_AWAY_MS } as const;

const byLength = (a: { trial: Absence }, b: { trial: Absence }): number => a.trial.durationMs - b.trial.durationMs;

/** Engines that are safe through the tab's events alone are common, so only what Chrome's hidden tab shows can fail. */
function worstKind<Found extends { trial: Absence }>(found: Found[]): Found[] {
  const hidden = found.filter(({ trial }) => trial.kind === 'chrome');
  return (hidden.length > 0 ? hidden : found).sort(byLength);
}

const jumpMessage = (absence: Breakage['absence']): string =>
  `With ${describeAbsence(absence)}, the world takes one huge simulation step, so entities teleport and can pass through walls.`;

export function jumpFault({ trials, delta, blame }: Absences, stepMs: number, engines: string[]): Breakage | undefined {
  const found = worstKind(
    trials.flatMap((trial) => {
      const leap = oversizedStepOf(trial, stepMs, trials);
      return leap ? [{ trial, leap }] : [];
    }),
  );
  // The statements tell what the screen may not: that the step is one, has no limit, and is the whole world's.
  const stepped =
    blame?.isUnclamped && !worldStayed(trials)
      ? anyLeapIn(
          trials.filter(({ kind }) => kind === 'chrome'),
          stepMs,
        )
      : undefined;
  const { trial, leap } = found[0] ?? stepped ?? {};
  if (!trial || !leap) return undefined;
  // Clouds may follow the wall clock where the statements show that the world does not.
  if (blame && !blame.isUnclamped && !blame.isProven && found.every((each) => drifts(each.leap))) return undefined;
  const hidden = trials.filter(({ kind, crossings }) => kind === 'chrome' && crossings.length > 0);
  const long = hidden.filter(({ durationMs }) => durationMs > 2 * SHORT_MS);
  const bounded = !stepped && trial.kind === 'chrome' && long.filter(wasBounded).length > long.length / 2;
  const confirmed = !bounded && (found.length > 1 || long.length > 0);
  const leapMs = playMsOf(leap, trial);
  return {
    fault: {
      kind: 'jump',
      level: stepped || (trial.kind === 'chrome' && confirmed) ? 'fail' : 'warn',
      message: jumpMessage(trial),
      measured: `${leap.leapPx} px in one step of about ${seconds(leapMs)}${bounded ? '; a longer time away makes it no larger' : ''}`,
      expected: `steps under ${seconds(stepMs)}`,
      entity: leap.look,
      ...lineOf(blame, delta),
      fix: clampAdvice(engines, blame),
    },
    absence: trial,
    shortestMs: trial.durationMs,
  };
}

/** A jump that the game's statements show, though a wall or the edge of the screen hid it. */
export function unseenJumpFault(
  { trials, blame, delta }: Absences,
  stepMs: number,
  engines: string[],
): Breakage | undefined {
  if (!blame?.isUnclamped || walkedOn(trials) || worldStayed(trials)) return undefined;
  return {
    fault: {
      kind: 'jump',
      level: 'fail',
      message: jumpMessage(WATCHED_ABSENCE),
      measured: `one step of ${seconds(WATCHED_AWAY_MS)} in the game's statements`,
      expected: `steps under ${seconds(stepMs)}`,
      ...lineOf(blame, delta),
      fix: clampAdvice(engines, blame),
    },
    absence: WATCHED_ABSENCE,
    shortestMs: WATCHED_AWAY_MS,
  };
}

/** A backlog that the game's statements show, though nothing was on its way that could have leapt. */
export function unseenBacklogFault({ blame, delta }: Absences, backlogMs: number): Breakage | undefined {
  if (!blame?.isBacklog || WATCHED_AWAY_MS <= backlogMs) return undefined;
  return {
    fault: {
      kind: 'backlog',
      level: 'fail',
      message: `After ${describeAbsence(WATCHED_ABSENCE)}, the game runs all the steps that it missed at once.`,
      measured: `${seconds(WATCHED_AWAY_MS)} of play made up in the game's statements`,
      expected: `at most ${seconds(backlogMs)}`,
      ...lineOf(blame, delta),
      fix: BACKLOG_ADVICE,
    },
    absence: WATCHED_ABSENCE,
    shortestMs: WATCHED_AWAY_MS,
  };
}

export function backlogFault({ trials, catchUp, blame }: Absences, backlogMs: number): Breakage | undefined {
  const found = worstKind(
    trials.flatMap((trial) => {
      const backlog = backlogOf(trial, trials);
      return backlog && backlog.owedMs > backlogMs ? [{ trial, ...backlog }] : [];
    }),
  );
  const [shortest] = found;
  const worst = found.at(-1);
  if (!shortest || !worst) return undefined;
  const { trial, surge, owedMs } = worst;
  const atOnce = surge.backMs > owedMs / 2;
  const steps = Number(worst.steps.toPrecision(2)).toLocaleString('en');
  return {
    fault: {
      kind: 'backlog',
      level: trial.kind === 'chrome' ? 'fail' : 'warn',
      message: atOnce
        ? `After ${describeAbsence(trial)}, the game runs about ${steps} steps in one frame.`
        : `After ${describeAbsence(trial)}, the game races to make up the time.`,
      measured: atOnce
        ? `${steps} steps in one frame: ${seconds(owedMs)} of play`
        : `at least ${seconds(owedMs)} of play made up`,
      expected: `at most ${seconds(backlogMs)}`,
      magnitude: owedMs,
      ...lineOf(blame, catchUp),
      related: located([{ label: 'The steps are made up here', source: blame && catchUp }]),
      fix: BACKLOG_ADVICE,
    },
    absence: trial,
    shortestMs: shortest.trial.durationMs,
    steps: worst.steps,
  };
}

export const pileUpBreakage = (
  { look, added }: Growth,
  absence: Breakage['absence'],
  minAdded: number,
  timer?: SourceSite,
): Breakage => ({
  fault: {
    kind: 'pile-up',
    level: 'fail',
    message: `${timer ? 'A timer' : 'Something'} keeps adding entities while the game is frozen, and after ${describeAbsence(absence)} they all arrive at once.`,
    measured: `${added} more on return`,
    expected: `fewer than ${minAdded}`,
    magnitude: added,
    entity: look,
    source: timer,
    fix: PILE_UP_ADVICE,
  },
  absence,
  shortestMs: Math.ceil((absence.durationMs * minAdded) / added),
});

export function pileUpFault({ trials, timer }: Absences, minAdded: number): Breakage | undefined {
  const pile = pileUpOf(trials, minAdded);
  return pile?.confirmed ? pileUpBreakage(pile, pile.trial, minAdded, timer) : undefined;
}

export function secondLoopFault({ switching }: Absences): Breakage | undefined {
  if (!switching?.added) return undefined;
  const { loops, switches, first, added } = switching;
  return {
    fault: {
      kind: 'second-loop',
      level: 'fail',
      message: 'Each return to the tab starts another loop beside the one that is running.',
      measured: `${(loops.at(-1) ?? 0) - (loops[0] ?? 0)} more loops after ${switches} switches`,
      expected: 'no more',
      source: added,
      related: first && [{ label: 'The loop', source: first }],
      fix: SECOND_LOOP_ADVICE,
    },
    absence: { kind: 'chrome', durationMs: 0 },
    shortestMs: 0,
  };
}

export function freezeFault({ freeze }: Absences): Breakage | undefined {
  return (
    freeze && {
      fault: {
        kind: 'no-resume',
        level: 'fail',
        message: 'The game stops when its tab is hidden and never resumes, with no sign of a pause.',
        measured: `no motion after blur, visibilitychange, focus, visibilitychange; tried ${freeze.tried.join(', ')}`,
        expected: 'play goes on, or a pause that a click or a key ends',
        source: freeze.handler,
        fix: FREEZE_ADVICE,
      },
      absence: { kind: 'chrome', durationMs: freeze.durationMs },
      shortestMs: freeze.durationMs,
    }
  );
}
