import { createHash } from 'node:crypto';
import type { Verdict } from '../../model/result.ts';
import { html, Markup } from '../markup.ts';
import { MARKS } from '../outline.ts';
import theme from './theme.css?bundle';

export interface Page {
  title: string;
  body: Markup;
  /** Our own code and styles, never a game's text. */
  script: string;
  css: string;
  /** It shows pictures that lie beside it. */
  localImages?: boolean;
}

/** One file that loads nothing and runs no script but its own. */
export function htmlPage({ title, body, script, css, localImages }: Page): string {
  const hash = createHash('sha256').update(script).digest('base64');
  const images = localImages ? `data: 'self' file:` : 'data:';
  const policy = `default-src 'none'; img-src ${images}; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(theme + css)}</style>
</head>
<body>
${body}
<script>${new Markup(script)}</script>
</body>
</html>
`.text;
}

export const verdictBadge = (verdict: Verdict): Markup =>
  html`<span class="badge ${verdict}"><span aria-hidden="true">${MARKS[verdict]}</span> ${verdict}</span>`;

export const isImage = (url: string | undefined): url is string =>
  /^data:image\/(png|jpeg|webp);base64,/.test(url ?? '');

export const image = (url: string | undefined, alt: string, className = ''): Markup | false =>
  isImage(url) && html`<img class="${className}" src="${url}" alt="${alt}">`;

/** Data for the page's script, beside the element that shows it. */
export const dataScript = (data: unknown): Markup =>
  new Markup(`<script type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`);

/** Advice marks code with backticks. */
export const prose = (text: string): (Markup | string)[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));

export const facts = (entries: [string, string][]): Markup =>
  html`<dl>${entries.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;

export const copyable = (text: string): Markup =>
  html`<div class="copyable"><code>${text}</code><button type="button" data-copy>Copy</button></div>`;
