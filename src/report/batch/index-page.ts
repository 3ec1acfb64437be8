import type { Result } from '../../model/result.ts';
import { WORST_FIRST } from '../../model/verdict.ts';
import { htmlPage, verdictBadge } from '../html/page.ts';
import { html, type Markup } from '../markup.ts';
import { byUrgency, formatSeconds, MARKS, titleOf } from '../outline.ts';
import { clip } from '../plain-text.ts';
import script from './client.ts?bundle';
import css from './index.css?bundle';
import { NOTE_FILE } from './note.ts';
import { countGames, type FileCheck, REPORT_FILE, reasonOf, THUMBNAIL_FILE, tally } from './summary.ts';

const COLUMNS = ['#', 'Game', 'Verdict', 'Audits', 'Why', 'Time'];

function row(result: Result, position: number, has: FileCheck): Markup {
  const { name, target, verdict, cost } = result;
  const link = (file: string) => has(result, file) && `${encodeURIComponent(name)}/${file}`;
  const [report, note, thumbnail] = [REPORT_FILE, NOTE_FILE, THUMBNAIL_FILE].map(link);
  const title = clip(titleOf(result), 100);
  const concerns = byUrgency(result.error ? [] : result.audits).filter(
    (audit) => audit.verdict !== 'pass' && audit.verdict !== 'skipped',
  );
  return html`<tr data-verdict="${verdict}">
<td data-key="${position + 1}">${position + 1}</td>
<td data-key="${title}"><div class="game">
${thumbnail ? html`<img src="${thumbnail}" alt="" loading="lazy">` : html`<span class="blank"></span>`}
<div>${report ? html`<a href="${report}">${title}</a>` : title}<small>${clip(target, 200)}</small></div></div></td>
<td data-key="${WORST_FIRST.indexOf(verdict)}">${verdictBadge(verdict)}</td>
<td data-key="${concerns.length}">${concerns.map(
    (audit) =>
      html`<span class="badge ${audit.verdict}" title="${audit.verdict}">${MARKS[audit.verdict]} ${audit.id}</span> `,
  )}</td>
<td>${clip(reasonOf(result), 300)} ${note && html`<a href="${note}">Note for the developer</a>`}</td>
<td data-key="${Math.round(cost.wallMs)}">${formatSeconds(cost.wallMs)}</td>
</tr>\n`;
}

/** Results that were kept from an earlier command have an earlier date. */
function describeBatch(results: Result[]): string {
  const dated = results.filter(({ auditedAt }) => auditedAt);
  const days = [...new Set(dated.map(({ auditedAt = '' }) => auditedAt.slice(0, 10)))].sort();
  if (days.length === 0) return '';
  const profiles = new Set(dated.map(({ profile }) => profile ?? 'none'));
  const when = days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `on ${days[0]}`;
  return `Audited ${when} (UTC). Portal profile: ${[...profiles].join(', ')}.`;
}

/** The batch's table, which sorts and filters, and links to each game's report. */
export function renderIndex(results: Result[], has: FileCheck): string {
  const title = `loop-audit: ${countGames(results)}`;
  const body = html`<h1>${title}</h1>
<p class="about">${describeBatch(results)}</p>
<div class="filters">
<input type="search" placeholder="Filter by game, audit or reason" aria-label="Filter" autocomplete="off">
${tally(results).map(
  ([verdict, count]) =>
    html`<button value="${verdict}" aria-pressed="false">${verdictBadge(verdict)} ${count}</button>\n`,
)}<output aria-live="polite"></output>
</div>
<div class="scroll"><table>
<thead><tr>${COLUMNS.map((column) => html`<th scope="col"><button>${column}</button></th>`)}</tr></thead>
<tbody>
${results.map((result, position) => row(result, position, has))}</tbody>
</table></div>`;
  return htmlPage({ title, body, script, css, localImages: true });
}
