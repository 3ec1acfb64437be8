import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { render } from '../../dist/index.js';
import { launchHost } from '../../src/browser/launch.ts';
import { faultOf, HOSTILE, judged, resultFullOf } from '../support/judged.js';

let host;
beforeAll(async () => {
  host = await launchHost({ sandbox: 'preferred' });
});
afterAll(() => host.close());

/** A black picture of 10 by 10 with a white column. */
function pictureAt(column) {
  const png = new PNG({ width: 10, height: 10 });
  for (let pixel = 0; pixel < 100; pixel++)
    png.data.writeUInt32BE(pixel % 10 === column ? 0xffffffff : 0xff, pixel * 4);
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

const laneOf = (label, columns) => ({
  label,
  images: columns.map(pictureAt),
  boxes: columns.map((x) => ({ x, y: 5, width: 1, height: 10 })),
});
const lanes = [laneOf('60 Hz', [0, 1, 2]), laneOf('144 Hz', [0, 2, 5])];
const heap = {
  type: 'chart',
  title: 'Heap',
  xLabel: 'Cycle',
  yLabel: 'Heap',
  yUnit: 'bytes',
  series: [{ label: 'JS', x: [1, 2], y: [1e6, 2e6] }],
};
const result = judged({
  'refresh-rate': {
    verdict: 'fail',
    faults: [faultOf({ entity: 'x'.repeat(200) })],
    exhibits: [{ type: 'replay', title: 'Replay', timesMs: [0, 500, 1000], lanes }],
  },
  leaks: { verdict: 'pass', exhibits: [heap] },
});

async function show(shown, scheme = 'light') {
  const page = await host.browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  await page.setViewport({ width: 360, height: 700 });
  await page.emulateMediaFeatures([
    { name: 'prefers-reduced-motion', value: 'reduce' },
    { name: 'prefers-color-scheme', value: scheme },
  ]);
  await page.setContent(render(shown, 'html'));
  return { page, problems, text: (selector) => page.$eval(selector, (element) => element.textContent) };
}

test('the replay and the sections work from the keyboard, on a phone', async () => {
  const { page, problems, text } = await show(result);
  await page.waitForSelector('.lane small:not(:empty)');
  expect([await text('.lane small'), await text('.scrubber .when')]).toEqual([
    'In the same place as at 60 Hz',
    '0.00 s',
  ]);
  await page.focus('input[type=range]');
  await page.keyboard.press('End');
  expect([await text('.lane small'), await text('.scrubber .when')]).toEqual([
    '3 px from where it is at 60 Hz',
    '1.00 s',
  ]);

  await page.focus('#leaks summary');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#leaks .uplot canvas');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await text('.first')).toContain(faultOf().fix);
  expect(problems).toEqual([]);
});

test('follows the dark scheme', async () => {
  const brightness = async (scheme) => {
    const { page } = await show(result, scheme);
    return page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  };
  expect(await brightness('light')).toBeGreaterThan(200);
  expect(await brightness('dark')).toBeLessThan(50);
});

test("a game's text makes no element", async () => {
  const elementsOf = async (gameText) => {
    const { page, problems, text } = await show(resultFullOf(gameText));
    await page.waitForSelector('.uplot canvas');
    const tags = await page.$$eval('*', (elements) => elements.map(({ tagName }) => tagName));
    return { tags, problems, title: await text('h1') };
  };
  const hostile = await elementsOf(HOSTILE);
  expect(hostile.tags).toEqual((await elementsOf('three\nplain\nlines')).tags);
  expect(hostile.title).toContain('<img src=x onerror="hit=1">');
  expect(hostile.problems).toEqual([]);
});
