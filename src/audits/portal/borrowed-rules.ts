import type { Fault } from '../../model/result.ts';
import { type Audit, judgeIfFormat1, judgeWith } from '../audit.ts';
import { background } from '../background.ts';
import { refreshRate } from '../refresh-rate.ts';
import { stall } from '../stall.ts';
import { type Checked, type Checks, checked, type PortalEvidence, unmeasured } from './rule.ts';

/** A rule that another audit answers: it is broken when that audit finds a fault that `breaks` it. */
const askAudit =
  (audit: Audit, expected: string, breaks: (fault: Fault) => boolean) =>
  (_on: boolean, { recordings, gaps, settings }: PortalEvidence): Checked => {
    const isRecorded = audit.needs.every((id) => recordings[id]);
    const judgement = (isRecorded ? judgeWith : judgeIfFormat1)(audit, { recordings, gaps, settings });
    if (!judgement) return unmeasured(expected, `${audit.id} was not recorded`);
    const { verdict, summary, faults, whyIncomplete } = judgement;
    if (['inconclusive', 'error', 'skipped'].includes(verdict)) return unmeasured(expected, summary);
    const fault = faults?.find(breaks);
    if (!fault)
      return whyIncomplete ? unmeasured(expected, whyIncomplete) : checked(expected, `as ${audit.id} measured`, false);
    const { measured, message, fix, entity, magnitude, source } = fault;
    return checked(expected, measured, { message, fix, entity, magnitude, source });
  };

export const BORROWED_CHECKS: Checks<'sameAtEveryRate' | 'silentWhenHidden' | 'survivesTabSwitch'> = {
  sameAtEveryRate: askAudit(refreshRate, 'the same physics at every refresh rate', ({ level }) => level === 'fail'),
  silentWhenHidden: askAudit(background, 'silence while hidden', ({ kind }) => kind === 'audible-while-hidden'),
  survivesTabSwitch: askAudit(
    stall,
    'no freeze after a tab switch',
    ({ kind }) => kind === 'no-resume' || kind === 'backlog',
  ),
};
