import type { PortalProfile, RuleId } from '../model/portal-profile.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, type Judgement, verdictOf } from './audit.ts';
import { BORROWED_CHECKS } from './portal/borrowed-rules.ts';
import { PLAY_CHECKS } from './portal/play-rules.ts';
import type { Checked, Checks, PortalEvidence } from './portal/rule.ts';
import { UPLOAD_CHECKS } from './portal/upload-rules.ts';

const CHECKS: Checks<RuleId> = { ...UPLOAD_CHECKS, ...PLAY_CHECKS, ...BORROWED_CHECKS };

function checkRule<Id extends RuleId>(id: Id, evidence: PortalEvidence): (Checked & { id: RuleId })[] {
  const value = evidence.rules[id];
  return value ? [{ id, ...CHECKS[id](value, evidence) }] : [];
}

function judgeProfile(
  { title, source, date, rules, warnOnly, manual }: PortalProfile,
  evidence: PortalEvidence,
): Judgement {
  const checks = (Object.keys(rules) as RuleId[]).flatMap((id) => checkRule(id, evidence));
  const faults = checks.flatMap(({ id, fault, measured, expected }): Fault[] => {
    const kind = id.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const level = warnOnly.includes(id) || id === 'advisedInitialBytes' ? 'warn' : 'fail';
    return fault ? [{ kind, level, ...fault, measured, expected: `${title} asks for ${expected}` }] : [];
  });
  const open = checks.filter(({ outcome }) => outcome === 'unmeasured');
  const reasons = [...new Set(open.map(({ measured }) => measured.replace(/\.$/, '')))].join('; ');
  const verdict = verdictOf(faults);
  return {
    whyIncomplete: open.length > 0 ? `${reasons}.` : undefined,
    verdict: verdict !== 'fail' && open.length > 0 ? 'inconclusive' : verdict,
    summary: [
      `Meets ${checks.length - open.length - faults.length} of ${checks.length} rules of ${title}`,
      faults.length > 0 && `, breaks ${faults.length}`,
      open.length > 0 && `; ${open.length} could not be checked (${reasons})`,
      '.',
    ]
      .filter(Boolean)
      .join(''),
    faults,
    metrics: {
      profile: { title, source, date },
      rules: Object.fromEntries(checks.map(({ id, outcome }) => [id, outcome])),
      manual,
      sdkCalls: evidence.visit.signals.map(({ name }) => name),
    },
    exhibits: [
      {
        type: 'table',
        title: `${title}'s rules as of ${date} (${source})`,
        columns: ['Rule', 'Outcome', 'Found'],
        rows: [
          ...checks.map(({ expected, outcome, measured }) => [expected, outcome, measured]),
          ...manual.map((rule) => [rule, 'needs a person', '']),
        ],
      },
    ],
  };
}

export const portal = defineAudit({
  id: 'portal',
  question: "Does it meet the chosen portal's rules?",
  needs: ['portalFacts'],
  thresholds: {},
  judge(recordings, _thresholds, settings, gaps = []) {
    const { profile } = settings;
    if (!profile) return { verdict: 'skipped', summary: 'No portal was chosen. Pass --profile.' };
    const { visit } = recordings.portalFacts;
    if (!visit) {
      return { verdict: 'inconclusive', summary: 'This run was made without a profile. Audit again with --profile.' };
    }
    return judgeProfile(profile, {
      ...recordings.portalFacts,
      visit,
      rules: profile.rules,
      settings,
      recordings,
      gaps,
    });
  },
});
