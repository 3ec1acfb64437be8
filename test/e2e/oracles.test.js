import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { median } from '../../src/analysis/statistics.ts';
import { findBrowser } from '../../src/browser/find-browser.ts';
import { audit } from '../support/cli.js';
import { reportingSite } from '../support/reporting-site.js';
import { onTrueDisplay } from '../support/true-display.js';

/** Runs in the page: notes where the platformer's bat is drawn, with the frame's stamp. */
function followBat() {
  window.bat = [];
  const { fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (x, ...rest) {
    if (this.fillStyle === '#f43f5e') window.bat.push({ x, atMs: document.timeline.currentTime });
    fillRect.call(this, x, ...rest);
  };
}

const trueSpeed = (url, rateHz) =>
  onTrueDisplay(url, rateHz, followBat, async ({ show, read }) => {
    await show(600);
    const bat = (await read('bat')).slice(10);
    const [first, last] = [bat[0], bat.at(-1)];
    expect((1000 * (bat.length - 1)) / (last.atMs - first.atMs)).toBeCloseTo(rateHz, 0);
    return (last.x - first.x) / (last.atMs - first.atMs);
  });

// Chromium has frame control on Linux and Windows only.
test.skipIf(process.platform === 'darwin').each(['per-frame', 'fixed'])(
  'the %s platformer has the same speed on an emulated and a true 144 Hz display',
  async (page) => {
    const url = `${(await reportingSite('platformer')).origin}/${page}.html`;
    const trueRatio = (await trueSpeed(url, 144)) / (await trueSpeed(url, 60));
    const { audits } = await audit(url, '--only', 'refresh-rate', '--rates', '60,144', '--start', 'wait 100');
    expect(Math.abs(audits['refresh-rate'].metrics.speed[144] / trueRatio - 1)).toBeLessThan(0.03);
  },
);

async function hideForReal(url) {
  const browser = await puppeteer.launch({
    executablePath: await findBrowser('chromium'),
    args: ['--no-sandbox'],
    ignoreDefaultArgs: [
      '--disable-background-timer-throttling',
      '--disable-backgrounding-occluded-windows',
      '--disable-renderer-backgrounding',
    ],
  });
  onTestFinished(() => browser.close());
  const other = await browser.newPage();
  const game = await browser.newPage();
  await game.goto(url);
  await game.waitForFunction(() => document.hasFocus());
  await other.bringToFront();
  await expect.poll(() => game.title(), { timeout: 60_000 }).toBe('Seen enough');
  await game.bringToFront();
}

/** A real tab on a busy machine may run an interval twice in one wake, a few milliseconds apart. */
const SAME_WAKE_MS = 100;

/** Timers wake on whole seconds. A busy machine may skip one, so the middle wait is the rate. */
function wakeSecondsOf(ticksMs, sameWakeMs) {
  const waitsMs = ticksMs.slice(2).map((ms, index) => ms - ticksMs[index + 1]);
  return Math.round(median(waitsMs.filter((ms) => ms >= sameWakeMs)) / 1000);
}

const essentials = ({ events, frames, ticksMs }, sameWakeMs = 0) => ({
  leaving: events.slice(-4, -2),
  // In Chromium these two race, and come in either order.
  returning: events
    .slice(-2)
    .map((event) => event.replace(/^focus.*/, 'focus'))
    .sort(),
  frames,
  wakeSeconds: wakeSecondsOf(ticksMs, sameWakeMs),
});

test('an emulated hidden tab has the events, frames and timer rate of a real one', async () => {
  const emulated = await reportingSite('timing');
  await audit(`${emulated.origin}/witness.html`, '--only', 'background', '--start', 'wait 100');
  const real = await reportingSite('timing');
  await hideForReal(`${real.origin}/witness.html`);
  await expect.poll(() => real.reports.length, { timeout: 60_000 }).toBe(1);

  expect(essentials(emulated.reports[0])).toEqual(essentials(real.reports[0], SAME_WAKE_MS));
  expect(essentials(real.reports[0], SAME_WAKE_MS)).toEqual({
    leaving: ['blur while visible', 'visibilitychange while hidden'],
    returning: ['focus', 'visibilitychange while visible'],
    frames: 0,
    wakeSeconds: 1,
  });
});
