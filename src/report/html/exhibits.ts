import type { Chart, Exhibit, Replay, Table, Timeline } from '../../model/exhibit.ts';
import { formatAmount } from '../../model/format.ts';
import { html, type Markup } from '../markup.ts';
import { formatSeconds } from '../outline.ts';
import type { Gallery } from './gallery.ts';
import { dataScript, image } from './page.ts';
import { packReplay } from './replay-data.ts';

export function table({ title, columns, rows, looks, note }: Omit<Table, 'type'>, gallery?: Gallery): Markup {
  const cells = ([first, ...others]: string[], at: number): Markup =>
    html`<td><span class="named">${gallery?.crop(looks?.[at])}${first}</span></td>${others.map((cell) => html`<td>${cell}</td>`)}`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${title}"><table>
<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map((row, at) => html`<tr>${cells(row, at)}</tr>`)}</tbody>
</table></div>${note && html`<p class="key">${note}</p>`}`;
}

function chart(exhibit: Chart): Markup {
  const ends = exhibit.series.map(
    ({ label, y }) =>
      `${label} from ${formatAmount(y[0] ?? 0, exhibit.yUnit)} to ${formatAmount(y.at(-1) ?? 0, exhibit.yUnit)}`,
  );
  const rounded = (values: number[]) => values.map((value) => Math.round(value * 1000) / 1000);
  const series = exhibit.series.map(({ label, x, y }) => ({ label, x: rounded(x), y: rounded(y) }));
  return html`<div data-chart role="img" aria-label="${ends.join('; ')}">${dataScript({ ...exhibit, series })}</div>`;
}

function timeline({ events }: Timeline): Markup {
  const firstMs = Math.min(...events.map(({ atMs }) => atMs));
  const spanMs = Math.max(...events.map(({ atMs, untilMs }) => untilMs ?? atMs)) - firstMs || 1;
  const percent = (durationMs: number) => ((durationMs / spanMs) * 100).toFixed(2);
  return html`<ol class="timeline">${events.map(
    ({ atMs, untilMs, label, fault }) => html`<li class="${fault ? 'fail' : ''}">
<span class="when">${formatSeconds(atMs)}${untilMs !== undefined && ` – ${formatSeconds(untilMs)}`}</span>
<span>${label}</span>
<span class="track" aria-hidden="true"><span style="left:${percent(atMs - firstMs)}%;width:${percent((untilMs ?? atMs) - atMs)}%"></span></span>
</li>`,
  )}</ol>`;
}

function replay(exhibit: Replay, budgetBytes: number): Markup {
  const data = packReplay(exhibit, budgetBytes);
  const reference = exhibit.lanes[0]?.label;
  const isFollowed = data.boxes.some((lane) => lane.some(Boolean));
  const lanes = exhibit.lanes.map(
    ({ label }, index) => html`<div class="lane"><b>${label}</b>
<canvas class="view" role="img" aria-label="The game: ${label}"></canvas>
${
  index === 0
    ? html`<p class="key">The reference. ${isFollowed && 'In each other picture, a dashed outline shows where the outlined entity is in this one. '}Under each other picture, red marks the pixels that differ from this one.</p>`
    : html`<small></small><canvas class="difference" role="img" aria-label="${label} against ${reference}"></canvas>`
}</div>`,
  );
  return html`<div data-replay>${dataScript(data)}
<div class="lanes" style="--lanes:${Math.min(lanes.length, 4)}">${lanes}</div>
<div class="scrubber"><button type="button">Play</button>
<input type="range" min="0" max="${data.timesMs.length - 1}" aria-label="Game time"><span class="when"></span></div>
</div>`;
}

function content(exhibit: Exhibit, replayBudgetBytes: number, gallery: Gallery): Markup | false {
  switch (exhibit.type) {
    case 'table':
      return table(exhibit, gallery);
    case 'chart':
      return chart(exhibit);
    case 'timeline':
      return timeline(exhibit);
    case 'picture':
      return image(exhibit.image, exhibit.title);
    case 'replay':
      return replay(exhibit, replayBudgetBytes);
  }
}

export const figure = (exhibit: Exhibit, replayBudgetBytes: number, gallery: Gallery): Markup =>
  html`<figure class="${exhibit.type}-figure"><figcaption>${exhibit.title}</figcaption>${content(exhibit, replayBudgetBytes, gallery)}</figure>`;
