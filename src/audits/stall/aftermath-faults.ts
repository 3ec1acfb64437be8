import {
  type Bill,
  billsOf,
  displacementOf,
  hasDeadControls,
  isRoundLost,
  lateGrowthOf,
  type Twins,
} from '../../analysis/stall/compare-aftermaths.ts';
import { pileUpOf } from '../../analysis/stall/pile-up.ts';
import type { Absences } from '../../model/recordings/absences.ts';
import type { Fault } from '../../model/result.ts';
import { lineOf } from '../blame.ts';
import { BILL_ADVICE, CLOCK_ADVICE, clampAdvice, DEAD_CONTROLS_ADVICE, PAID_TWICE_ADVICE } from './advice.ts';
import { type Breakage, pileUpBreakage } from './faults.ts';
import { seconds } from './wording.ts';

/** Of the time away. A number may stop at 0, or a game may make up some of it. */
const SHARES = { billed: 0.3, paidTwice: 1.6 };
/** A clock counts seconds, or tenths or thousandths of them, to within this share. */
const CLOCK_SLACK = 0.1;

const after = ({ durationMs }: Twins['long'], fault: Fault): Breakage => ({
  fault,
  absence: { kind: 'chrome', durationMs },
  shortestMs: durationMs,
});

export function displacementFault(twins: Twins, { delta, blame }: Absences, engines: string[]): Breakage | undefined {
  const displaced = displacementOf(twins);
  const [brief, long] = [twins.brief, twins.long].map(({ durationMs }) => seconds(durationMs));
  return (
    displaced &&
    after(twins.long, {
      kind: 'jump',
      level: 'fail',
      message: `With ${long} in a hidden tab, the world goes on for as long as the player was away, so entities teleport and can pass through walls.`,
      measured: `${Math.round(displaced.px)} px from where it is after ${brief} away`,
      expected: 'the same place, however long the tab was hidden',
      entity: displaced.look,
      ...lineOf(blame, delta),
      fix: clampAdvice(engines, blame),
    })
  );
}

export function latePileUpFault(twins: Twins, { timer, trials }: Absences, minAdded: number): Breakage | undefined {
  const pile = lateGrowthOf(twins, minAdded, pileUpOf(trials, minAdded)?.look);
  return pile?.isConfirmed
    ? pileUpBreakage(pile, { kind: 'chrome', durationMs: twins.long.durationMs }, minAdded, timer)
    : undefined;
}

function isClock({ perSecond, share, isBar }: Bill): boolean {
  const power = Math.log10(Math.abs(perSecond * share));
  return isBar || Math.abs(10 ** (power - Math.round(power)) - 1) <= CLOCK_SLACK;
}

/** Income that only catches up, as in an idle game, is no fault. */
export function billFault(twins: Twins, { delta, timer, blame }: Absences, catchUp: boolean): Breakage | undefined {
  const [bill] = billsOf(twins)
    .filter(({ perSecond, share, isBar }) =>
      perSecond < 0 ? share >= SHARES.billed && !catchUp : share >= SHARES.paidTwice && !isBar,
    )
    .sort((a, b) => Number(isClock(a)) - Number(isClock(b)));
  if (!bill) return undefined;
  const away = seconds(twins.long.durationMs);
  const [kind, level, message, fix] =
    bill.perSecond > 0
      ? ([
          'paid-twice',
          'fail',
          `gains more in ${away} in a hidden tab than that much play would earn`,
          PAID_TWICE_ADVICE,
        ] as const)
      : isClock(bill)
        ? ([
            'clock-runs-on',
            'warn',
            `runs down during ${away} in a hidden tab, while nobody can play`,
            CLOCK_ADVICE,
          ] as const)
        : ([
            'billed',
            'fail',
            `is charged for all of ${away} in a hidden tab, while nobody can play`,
            BILL_ADVICE,
          ] as const);
  return after(twins.long, {
    kind,
    level,
    message: `The ${bill.isBar ? 'bar' : 'number in'} ${bill.look} ${message}.`,
    measured: `${Math.round(bill.leap)} on return; in play it changes by ${bill.perSecond.toPrecision(2)} a second`,
    expected:
      bill.perSecond > 0
        ? `at most ${Math.round((bill.perSecond * twins.long.durationMs) / 1000)}`
        : 'no loss while the tab is hidden',
    entity: bill.look,
    ...lineOf(bill.perSecond < 0 ? blame : undefined, timer ?? blame?.statements[0]?.source ?? delta),
    fix,
  });
}

export function deadControlsFault(twins: Twins, { hideHandler }: Absences): Breakage | undefined {
  if (!hasDeadControls(twins)) return undefined;
  return after(twins.blink ?? twins.brief, {
    kind: 'dead-controls',
    level: 'fail',
    message: 'After a tab switch the game answers none of its controls.',
    measured: 'no answer after the return, also after a click, Space, Enter, Escape and P',
    expected: 'the same answers as with no switch',
    source: hideHandler,
    fix: DEAD_CONTROLS_ADVICE,
  });
}

export function roundLostFault(twins: Twins, { timer }: Absences): Breakage | undefined {
  if (!isRoundLost(twins)) return undefined;
  return after(twins.long, {
    kind: 'round-lost',
    level: 'warn',
    message: `The round ends during ${seconds(twins.long.durationMs)} in a hidden tab, while nobody can play.`,
    measured: `play has stopped on return; after ${seconds(twins.brief.durationMs)} away it goes on`,
    expected: 'the round waits for the player',
    source: timer,
    fix: CLOCK_ADVICE,
  });
}
