import type { Finding } from '../../model/result.ts';
import { formatSite } from '../../model/source.ts';
import { changesToShow, type DiffLine, diffOf } from '../changes.ts';
import { html, type Markup } from '../markup.ts';
import { codeFrame, factsOf } from '../outline.ts';
import type { Gallery } from './gallery.ts';
import { copyable, facts, prose } from './page.ts';

const TAGS = { removed: 'del', added: 'ins', kept: 'span' };

export const diffBlock = (lines: DiffLine[]): Markup =>
  html`<pre tabindex="0"><code>${lines.map(({ text, kind }) => html`<${TAGS[kind]}>${text}</${TAGS[kind]}>`)}</code></pre>`;

const changeBlocks = (finding: Finding): Markup[] =>
  changesToShow(finding).map(
    (change) =>
      html`<p class="change">Change <code>${formatSite(change.source)}</code></p>${diffBlock(diffOf(change))}`,
  );

export function findingCard(finding: Finding, gallery: Gallery): Markup {
  const { level, kind, message, fix, reproduce, accepted, entity } = finding;
  const frame = codeFrame(finding).map(({ text, blamed }) =>
    blamed ? html`<mark>${text}</mark>` : html`<span>${text}</span>`,
  );
  return html`<article class="finding ${accepted ? 'skipped' : level}">
<h3>${message}</h3>
${gallery.portrait(entity)}
${facts([...(accepted ? [['Accepted', accepted] as [string, string]] : []), ['Kind', kind], ...factsOf(finding)])}
${frame.length > 0 && html`<pre tabindex="0"><code>${frame}</code></pre>`}
<p class="fix"><b>Fix.</b> ${prose(fix)}</p>
${changeBlocks(finding)}
${copyable(reproduce)}
</article>`;
}
