import type { AuditResult, Finding, Result } from '../model/result.ts';
import type { SourceSite } from '../model/source.ts';
import { describeCertainty } from './changes.ts';
import { changeLines } from './finding-text.ts';
import { describePatch } from './outline.ts';
import { oneLine, plainData, plainText } from './plain-text.ts';
import { fixesOf } from './sarif-fixes.ts';

/** Turns a game's file into a path from the repository's root. */
export type FileLocator = (result: Result, file?: string) => string;

/** In SARIF's text, square brackets make a link and braces a placeholder. */
const message = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

/** Code scanning takes only relative paths, so a URL loses its scheme. */
const uriOf = (path: string): string =>
  path
    .replace(/^[a-z][\w+.-]+:\/*|^\/+|[?#].*/gi, '')
    .split(/[\\/]/)
    .map(encodeURIComponent)
    .join('/') || 'index.html';

function location(result: Result, site: SourceSite | undefined, locate: FileLocator) {
  const snippet = site?.frame.find(({ line }) => line === site.line)?.text;
  return {
    physicalLocation: {
      artifactLocation: { uri: uriOf(locate(result, site?.file)) },
      region: {
        startLine: Math.max(1, site?.line ?? 1),
        startColumn: Math.max(1, site?.column ?? 1),
        ...(snippet && { snippet: { text: snippet } }),
      },
    },
  };
}

const ruleId = (audit: AuditResult, { kind }: Finding): string => `${audit.id}/${kind}`;

function alert(result: Result, audit: AuditResult, raw: Finding, locate: FileLocator) {
  const finding = plainData(raw);
  const { id, level, measured, expected, fix, reproduce, source, certainty, related = [], changes = [] } = finding;
  const lines = [
    finding.message,
    `Measured: ${measured}`,
    `Expected: ${expected}`,
    ...[describeCertainty(finding)].flatMap((text) => (text ? `Certainty: ${text}` : [])),
    `Fix: ${fix}`,
    ...changeLines(finding),
  ];
  const others = [...changes.slice(1).map((change) => ({ ...change, label: 'This must change too' })), ...related];
  return {
    ruleId: ruleId(audit, finding),
    level: level === 'fail' ? 'error' : 'warning',
    message: message(lines.join('\n')),
    locations: [location(result, source, locate)],
    relatedLocations: others.map((other, index) => ({
      id: index + 1,
      message: message(other.label),
      ...location(result, other.source, locate),
    })),
    fixes: fixesOf(raw, (file) => uriOf(locate(result, plainText(file)))),
    partialFingerprints: { 'loopAudit/v1': id },
    properties: { game: result.name, reproduce, certainty },
  };
}

/** What was not measured is no alert; it is told as the tool's own notification. */
function notifications({ name, audits, error }: Result) {
  if (error) return [{ level: 'error', message: message(oneLine(`${name}: ${error}`)) }];
  return audits
    .filter(({ verdict, countsAs }) => verdict === 'error' || verdict === 'inconclusive' || countsAs === 'inconclusive')
    .map(({ id, verdict, countsAs, summary }) => ({
      level: countsAs === 'warn' ? 'warning' : 'error',
      message: message(oneLine(`${name}: ${id}: ${verdict}. ${summary}`)),
    }));
}

export function renderSarif(raw: Result[], locate: FileLocator = ({ target }, file) => file ?? target): string {
  const results = plainData(raw);
  const all = results.flatMap((result, at) =>
    (raw[at] as Result).audits.flatMap((audit) => audit.findings.map((finding) => ({ result, audit, finding }))),
  );
  // GitHub ignores `suppressions`, so an accepted finding among the results would be an open alert.
  const found = all.filter(({ finding }) => !finding.accepted);
  const accepted = all.flatMap(({ result, finding: { id, message, accepted: reason } }) =>
    reason ? [plainData({ game: result.name, id, message, reason })] : [],
  );
  const rules = new Map(found.map(({ audit, finding }) => [ruleId(audit, finding), audit.question]));
  const coverage = results.flatMap(({ name, audits }) =>
    audits.map(({ id, verdict, coverage }) => ({ game: name, audit: id, verdict, ...coverage })),
  );
  const patches = results.flatMap(({ name, patch }) =>
    patch ? [{ game: name, fileName: patch.fileName, about: describePatch(patch), audits: patch.audits }] : [],
  );
  const notices = results.flatMap(notifications);
  const run = {
    tool: {
      driver: {
        name: 'loop-audit',
        rules: [...rules].map(([id, question]) => ({
          id,
          shortDescription: { text: id },
          fullDescription: { text: question },
        })),
      },
    },
    invocations: [
      { executionSuccessful: notices.every(({ level }) => level !== 'error'), toolExecutionNotifications: notices },
    ],
    results: found.map(({ result, audit, finding }) => alert(result, audit, finding, locate)),
    properties: { verdicts: results.map(({ name, verdict }) => ({ name, verdict })), accepted, coverage, patches },
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
