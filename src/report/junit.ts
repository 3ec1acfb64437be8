import type { AuditResult, Result } from '../model/result.ts';
import { findingText } from './finding-text.ts';
import { type Markup, xml } from './markup.ts';
import { coverageLine, describePatch, openFindings } from './outline.ts';
import { oneLine } from './plain-text.ts';

type Outcome = 'failure' | 'error' | 'skipped' | 'passed';
type Case = Pick<AuditResult, 'verdict' | 'summary'> & { name: string; outcome: Outcome; detail: string };

/** A case is red exactly when its audit makes the exit code non-zero. */
function outcomeOf({ verdict, countsAs }: AuditResult): Outcome {
  if (countsAs === 'fail') return 'failure';
  if (countsAs === 'error' || countsAs === 'inconclusive') return 'error';
  return verdict === 'skipped' || verdict === 'inconclusive' ? 'skipped' : 'passed';
}

function casesOf({ audits, patch, error = '' }: Result): Case[] {
  if (audits.length === 0) return [{ name: 'load', verdict: 'error', outcome: 'error', summary: error, detail: error }];
  return audits.map((audit) => ({
    name: audit.id,
    verdict: audit.verdict,
    summary: audit.summary,
    outcome: outcomeOf(audit),
    detail: [
      `${audit.verdict}: ${audit.summary}`,
      coverageLine(audit),
      ...openFindings(audit).map(findingText),
      patch?.audits.some(({ id, before, after }) => id === audit.id && before !== after) && describePatch(patch),
    ]
      .filter(Boolean)
      .join('\n\n'),
  }));
}

function caseBody({ outcome, verdict, summary, detail }: Case): Markup {
  if (outcome === 'passed') return xml`<system-out>${detail}</system-out>`;
  if (outcome === 'skipped') return xml`<skipped>${detail}</skipped>`;
  return xml`<${outcome} type="${verdict}" message="${oneLine(summary)}">${detail}</${outcome}>`;
}

const count = (cases: Case[], wanted: Outcome): number => cases.filter(({ outcome }) => outcome === wanted).length;

const totals = (cases: Case[], wallMs: number): Markup =>
  xml`tests="${cases.length}" failures="${count(cases, 'failure')}" errors="${count(cases, 'error')}" time="${(wallMs / 1000).toFixed(3)}"`;

function suite(result: Result): Markup {
  const cases = casesOf(result);
  const name = oneLine(result.name);
  return xml`  <testsuite name="${name}" ${totals(cases, result.cost.wallMs)} skipped="${count(cases, 'skipped')}">
${cases.map((entry) => xml`    <testcase classname="${name}" name="${entry.name}" time="0">${caseBody(entry)}</testcase>\n`)}  </testsuite>\n`;
}

/** A suite for each game and a case for each audit. */
export function renderJunit(results: Result[]): string {
  const wallMs = results.reduce((sum, { cost }) => sum + cost.wallMs, 0);
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="loop-audit" ${totals(results.flatMap(casesOf), wallMs)}>
${results.map(suite)}</testsuites>\n`.text;
}
