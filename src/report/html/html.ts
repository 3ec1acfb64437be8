import type { AuditResult, Result, ScreenSeen, VerifiedFix, VerifiedPatch } from '../../model/result.ts';
import { changesToShow, diffOf, patchLines } from '../changes.ts';
import { html, type Markup } from '../markup.ts';
import {
  byUrgency,
  coverageLine,
  describePatch,
  describePlay,
  describeRun,
  describeSite,
  explainVerdict,
  firstConcern,
  MARKS,
  openFindings,
  titleOf,
} from '../outline.ts';
import script from './client/main.ts?bundle';
import { figure, table } from './exhibits.ts';
import { diffBlock, findingCard } from './finding.ts';
import { Gallery } from './gallery.ts';
import { copyable, facts, htmlPage, image, prose, verdictBadge } from './page.ts';
import css from './report.css?bundle';

/** Leaves room for the screenshots and all else in a file of 3 MB. */
const REPLAYS_BYTES = 1_500_000;

export interface HtmlOptions {
  /** The index of the batch that the report is part of. */
  indexHref?: string;
}

function auditSection(audit: AuditResult, open: boolean, replayBytes: number, gallery: Gallery): Markup {
  const findings = [...openFindings(audit), ...audit.findings.filter(({ accepted }) => accepted)];
  const covered = coverageLine(audit);
  const replays = audit.exhibits.filter(({ type }) => type === 'replay');
  const exhibits = [...replays, ...audit.exhibits.filter(({ type }) => type !== 'replay')];
  return html`<details class="audit" id="${audit.id}" ${open && 'open'}>
<summary>${verdictBadge(audit.verdict)}<h2>${audit.id}</h2><span>${prose(audit.summary)}</span></summary>
<p class="question">${audit.question}${covered && html`<br>${covered}`}</p>
<div class="exhibits">${exhibits.map((exhibit) => figure(exhibit, replayBytes, gallery))}</div>
${findings.map((finding) => findingCard(finding, gallery))}
</details>`;
}

function firstStep(result: Result, gallery: Gallery): Markup | undefined {
  const concern = firstConcern(result);
  if (!concern) return undefined;
  const { audit, finding } = concern;
  const [first] = finding ? changesToShow(finding) : [];
  const more = (finding?.changes?.length ?? 0) - 1;
  return html`<section class="first ${result.verdict}"><h2>Do this first</h2>
<p class="named">${gallery.crop(finding?.entity)}<span><a href="#${audit.id}">${audit.id}</a>: ${finding?.message ?? audit.summary}</span></p>
${finding && html`<p>${prose(finding.fix)}</p>`}
${finding?.source && html`<p><code>${describeSite(finding.source)}</code>${finding.certainty && ` (${finding.certainty})`}</p>`}
${first && diffBlock(diffOf(first))}
${more > 0 && html`<p><a href="#${audit.id}">${more} more</a> must change too.</p>`}
${result.patch && html`<p>Or apply the <a href="#patch">verified patch</a>.</p>`}
${result.fix && html`<p>Or add one script: a <a href="#fix">verified fix</a>.</p>`}
</section>`;
}

const wayOn = ({ tried, command }: ScreenSeen): Markup =>
  html`<details><summary>Tried here: ${tried.length}</summary><ul>${tried.map((steps) => html`<li><code>${steps}</code></li>`)}</ul></details>
${copyable(command)}`;

/** With an error, the screens are those of a recording that went astray, and there is no going on from them. */
const screensSection = ({ screens, error }: Result): Markup | undefined =>
  screens &&
  html`<section class="first inconclusive" id="screens"><h2>${error ? 'Where the replay went astray' : 'Where the game was left'}</h2>
${!error && html`<p>Copy the command of the screen that is nearest to play, and add to <code>--start</code> what a player does next.</p>`}
<div class="exhibits">${screens.map(
    (screen) => html`<article class="screen"><h3>${screen.title}</h3>
${image(screen.picture, screen.title)}
${!error && wayOn(screen)}
</article>`,
  )}</div>
</section>`;

const playedSection = (result: Result, gallery: Gallery): Markup | false =>
  !gallery.isEmpty &&
  html`<section class="first skipped" id="played"><h2>What was played</h2>
${facts(describePlay(result))}
<div class="exhibits">${gallery.scenes()}</div>
</section>`;

const outcomes = (audits: VerifiedFix['audits']): Markup =>
  table({
    title: 'Before and after',
    columns: ['Audit', 'Before', 'After'],
    rows: audits.map(({ id, before, after }) => [id, before, after]),
  });

const verifiedPatch = (patch: VerifiedPatch): Markup =>
  html`<section class="first pass" id="patch"><h2>Verified patch</h2>
<p>${describePatch(patch)}</p>
${outcomes(patch.audits)}
${diffBlock(patchLines(patch.diff))}
</section>`;

const verifiedFix = ({ fileName, tag, cost, audits, script: code }: VerifiedFix): Markup =>
  html`<section class="first pass" id="fix"><h2>Verified fix</h2>
<p>The game was audited again with <code>${fileName}</code>, which is beside this report. ${cost}</p>
${outcomes(audits)}
${copyable(tag)}
<details><summary>The script</summary><pre tabindex="0"><code>${code}</code></pre></details>
</section>`;

export function renderHtml(result: Result, { indexHref }: HtmlOptions = {}): string {
  const gallery = new Gallery(result.screenshots);
  const audits = byUrgency(result.audits);
  const replayCount = audits.flatMap(({ exhibits }) => exhibits).filter(({ type }) => type === 'replay').length;
  const isOpen = (audit: AuditResult, index: number) =>
    openFindings(audit).length > 0 || (index === 0 && audit.exhibits.length > 0);
  const sections = audits.map((audit, index) =>
    auditSection(audit, isOpen(audit, index), REPLAYS_BYTES / replayCount, gallery),
  );
  const failed = audits.filter(({ verdict }) => verdict === 'fail').length;
  const concerning = audits.filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped').length;
  const body = html`${gallery.definitions()}
<header class="${result.verdict}">
<div><p class="brand">${indexHref && html`<a href="${indexHref}" rel="index">← All games</a> · `}loop-audit</p>
<h1><span class="verdict">${result.verdict}</span> ${titleOf(result)}</h1>
<p class="reason">${explainVerdict(result)}</p>
<nav aria-label="Audits">${audits.map(
    ({ id, verdict }) =>
      html`<a class="badge ${verdict}" href="#${id}" aria-label="${id}: ${verdict}">${MARKS[verdict]} ${id}</a>`,
  )}</nav></div>
${image(result.thumbnail, 'The game as it was played', 'thumbnail')}
</header>
<main>
${firstStep(result, gallery)}
${screensSection(result)}
${sections.slice(0, failed)}
${result.patch && verifiedPatch(result.patch)}
${result.fix && verifiedFix(result.fix)}
${sections.slice(failed, concerning)}
${playedSection(result, gallery)}
${sections.slice(concerning)}
</main>
<footer>${facts([['Target', result.target], ...describeRun(gallery.isEmpty ? result : { ...result, play: undefined })])}</footer>`;
  return htmlPage({ title: `${result.verdict}: ${titleOf(result)} · loop-audit`, body, script, css });
}
