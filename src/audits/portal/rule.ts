import type { PortalRules, RuleId } from '../../model/portal-profile.ts';
import type { PortalFacts, PortalVisit } from '../../model/recordings/portal-facts.ts';
import type { Fault } from '../../model/result.ts';
import type { Settings } from '../../model/settings.ts';
import type { Gap, Recordings } from '../../model/trace.ts';

export interface PortalEvidence extends PortalFacts {
  visit: PortalVisit;
  rules: PortalRules;
  settings: Settings;
  recordings: Partial<Recordings>;
  gaps: Gap[];
}

export interface Checked {
  /** The rule in words. */
  expected: string;
  /** What was found, or why nothing could be. */
  measured: string;
  outcome: 'met' | 'broken' | 'unmeasured';
  fault?: Pick<Fault, 'message' | 'fix' | 'entity' | 'magnitude' | 'source'>;
}

export type Checks<Id extends RuleId> = {
  [Rule in Id]: (value: NonNullable<PortalRules[Rule]>, evidence: PortalEvidence) => Checked;
};

const MAX_NAMED = 3;

/** Why the visit did not show the real game in play, if it did not. */
export const whyUnplayed = ({ visit, gaps }: PortalEvidence): string | undefined =>
  gaps.find(({ scenario }) => scenario === 'gameplay')?.reason ??
  (visit.reachedPlay ? undefined : 'gameplay was not reached; pass --start');

export const unmeasured = (expected: string, why: string): Checked => ({
  expected,
  measured: why,
  outcome: 'unmeasured',
});

export const checked = (expected: string, measured: string, fault: Checked['fault'] | false): Checked =>
  fault ? { expected, measured, outcome: 'broken', fault } : { expected, measured, outcome: 'met' };

/** For a rule that play could yet break: a menu can break it, but cannot meet it. */
export function ifPlayed(evidence: PortalEvidence, check: Checked): Checked {
  const why = whyUnplayed(evidence);
  return why && check.outcome === 'met' ? unmeasured(check.expected, why) : check;
}

/** A rule that nothing may break. */
export function noneOf(expected: string, offenders: string[], message: string, fix: string): Checked {
  const all = [...new Set(offenders)];
  if (all.length === 0) return checked(expected, 'nothing breaks it', false);
  const more = all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '';
  return checked(expected, all.slice(0, MAX_NAMED).join(', ') + more, { message, fix, magnitude: all.length });
}
