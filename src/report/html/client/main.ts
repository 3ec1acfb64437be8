/*! Includes uPlot (MIT, Leon Sorokin) and pixelmatch (ISC, Mapbox). */
import { showChart } from './chart.ts';
import { showReplay } from './replay.ts';

const dataOf = (element: Element) => JSON.parse(element.querySelector('script')?.textContent ?? '');

for (const element of document.querySelectorAll<HTMLElement>('[data-chart]')) showChart(element, dataOf(element));
for (const element of document.querySelectorAll<HTMLElement>('[data-replay]')) showReplay(element, dataOf(element));

for (const button of document.querySelectorAll('[data-copy]')) {
  button.addEventListener('click', async () => {
    const code = button.previousElementSibling as HTMLElement;
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
  });
}

// The batch's index passes its sort and filters as the query.
const index = document.querySelector<HTMLAnchorElement>('a[rel=index]');
if (index) index.hash = location.search.slice(1);

const reveal = (hash: string) => document.getElementById(hash.slice(1))?.setAttribute('open', '');
for (const link of document.querySelectorAll('a')) link.addEventListener('click', () => reveal(link.hash));
reveal(location.hash);
