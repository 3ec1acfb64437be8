import type { AuditResult, Finding, Result, ScreenSeen, VerifiedFix } from '../../model/result.ts';
import { html, type Markup } from '../markup.ts';
import {
  byUrgency,
  codeFrame,
  describeCoverage,
  describeRun,
  describeSite,
  explainVerdict,
  factsOf,
  firstConcern,
  MARKS,
  openFindings,
  titleOf,
} from '../outline.ts';
import script from './client/main.ts?bundle';
import { figure, table } from './exhibits.ts';
import { htmlPage, image, verdictBadge } from './page.ts';
import css from './report.css?bundle';

/** Leaves room for all else in a file of 3 MB. */
const REPLAYS_BYTES = 2_300_000;

/** Advice marks code with backticks. */
const prose = (text: string): (Markup | string)[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));

const facts = (entries: [string, string][]): Markup =>
  html`<dl>${entries.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;

const copyable = (text: string): Markup =>
  html`<div class="copyable"><code>${text}</code><button type="button" data-copy>Copy</button></div>`;

function findingCard(finding: Finding): Markup {
  const { level, kind, message, fix, reproduce, accepted } = finding;
  const frame = codeFrame(finding).map(({ text, blamed }) =>
    blamed ? html`<mark>${text}</mark>` : html`<span>${text}</span>`,
  );
  return html`<article class="finding ${accepted ? 'skipped' : level}">
<h3>${message}</h3>
${facts([...(accepted ? [['Accepted', accepted] as [string, string]] : []), ['Kind', kind], ...factsOf(finding)])}
${frame.length > 0 && html`<pre tabindex="0"><code>${frame}</code></pre>`}
<p class="fix"><b>Fix.</b> ${prose(fix)}</p>
${copyable(reproduce)}
</article>`;
}

function auditSection(audit: AuditResult, open: boolean, replayBytes: number): Markup {
  const findings = [...openFindings(audit), ...audit.findings.filter(({ accepted }) => accepted)];
  const covered = describeCoverage(audit);
  const replays = audit.exhibits.filter(({ type }) => type === 'replay');
  const exhibits = [...replays, ...audit.exhibits.filter(({ type }) => type !== 'replay')];
  return html`<details class="audit" id="${audit.id}" ${open && 'open'}>
<summary>${verdictBadge(audit.verdict)}<h2>${audit.id}</h2><span>${prose(audit.summary)}</span></summary>
<p class="question">${audit.question}${covered && html`<br>Covered: ${covered}`}</p>
<div class="exhibits">${exhibits.map((exhibit) => figure(exhibit, replayBytes))}</div>
${findings.map(findingCard)}
</details>`;
}

function firstStep(result: Result): Markup | undefined {
  const concern = firstConcern(result);
  if (!concern) return undefined;
  const { audit, finding } = concern;
  return html`<section class="first ${result.verdict}"><h2>Do this first</h2>
<p><a href="#${audit.id}">${audit.id}</a>: ${finding?.message ?? audit.summary}</p>
${finding && html`<p>${prose(finding.fix)}</p>`}
${finding?.source && html`<p><code>${describeSite(finding.source)}</code></p>`}
${result.fix && html`<p>Or add one script: a <a href="#fix">verified fix</a>.</p>`}
</section>`;
}

const screenCard = ({ title, picture, tried, command }: ScreenSeen): Markup =>
  html`<article class="screen"><h3>${title}</h3>
${image(picture, title)}
<details><summary>Tried here: ${tried.length}</summary><ul>${tried.map((steps) => html`<li><code>${steps}</code></li>`)}</ul></details>
${copyable(command)}
</article>`;

const screensSection = (screens: ScreenSeen[]): Markup =>
  html`<section class="first inconclusive" id="screens"><h2>Where the game was left</h2>
<p>Copy the command of the screen that is nearest to play, and add to <code>--start</code> what a player does next.</p>
<div class="exhibits">${screens.map(screenCard)}</div>
</section>`;

const verifiedFix = ({ fileName, tag, cost, audits, script: code }: VerifiedFix): Markup =>
  html`<section class="first pass" id="fix"><h2>Verified fix</h2>
<p>The game was audited again with <code>${fileName}</code>, which is beside this report. ${cost}</p>
${table({ title: 'Before and after', columns: ['Audit', 'Before', 'After'], rows: audits.map(({ id, before, after }) => [id, before, after]) })}
${copyable(tag)}
<details><summary>The script</summary><pre tabindex="0"><code>${code}</code></pre></details>
</section>`;

export function renderHtml(result: Result): string {
  const audits = byUrgency(result.audits);
  const replayCount = audits.flatMap(({ exhibits }) => exhibits).filter(({ type }) => type === 'replay').length;
  const isOpen = (audit: AuditResult, index: number) =>
    openFindings(audit).length > 0 || (index === 0 && audit.exhibits.length > 0);
  const sections = audits.map((audit, index) => auditSection(audit, isOpen(audit, index), REPLAYS_BYTES / replayCount));
  const failed = audits.filter(({ verdict }) => verdict === 'fail').length;
  const body = html`<header class="${result.verdict}">
<div><p class="brand">loop-audit</p>
<h1><span class="verdict">${result.verdict}</span> ${titleOf(result)}</h1>
<p class="reason">${explainVerdict(result)}</p>
<nav aria-label="Audits">${audits.map(
    ({ id, verdict }) =>
      html`<a class="badge ${verdict}" href="#${id}" aria-label="${id}: ${verdict}">${MARKS[verdict]} ${id}</a>`,
  )}</nav></div>
${image(result.thumbnail, 'The game as it was played', 'thumbnail')}
</header>
<main>
${firstStep(result)}
${result.screens && screensSection(result.screens)}
${sections.slice(0, failed)}
${result.fix && verifiedFix(result.fix)}
${sections.slice(failed)}
</main>
<footer>${facts([['Target', result.target], ...describeRun(result)])}</footer>`;
  return htmlPage({ title: `${result.verdict}: ${titleOf(result)} · loop-audit`, body, script, css });
}
