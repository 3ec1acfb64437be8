import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchHost } from '../../src/browser/launch.ts';
import { cli, fixture } from '../support/cli.js';
import { QUICK } from '../support/rates.js';

const GAMES = [
  { name: 'sound', target: fixture('rates/dom-sound.html') },
  { name: 'framed', target: fixture('rates/iframe.html') },
  { name: 'cut', target: 'cut.zip' },
];

let cwd;
let results;
beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
  await writeFile(join(cwd, 'list.json'), JSON.stringify(GAMES));
  await writeFile(join(cwd, 'cut.zip'), 'PK');
  const args = ['batch', 'list.json', ...QUICK, '--profile', 'itch', '--local-only', '--json', '--out', 'out'];
  ({ results } = JSON.parse((await cli(args, { cwd })).stdout));
});
afterAll(() => rm(cwd, { recursive: true, force: true }));

test('a damaged ZIP has a note, and a game that passes has none', async () => {
  const noteOf = (name) => readFile(join(cwd, 'out', name, 'note.txt'), 'utf8');
  expect(await noteOf('cut')).toMatch(/Submitted: cut\.zip\n\nIt could not be checked at all\. Cannot unpack cut\.zip/);
  await expect(noteOf('sound')).rejects.toThrow('ENOENT');
});

async function launchFirefox() {
  // It is to ask no server of Mozilla's for anything.
  const extraPrefsFirefox = { 'network.dns.disabled': true };
  const executablePath = process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr';
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox });
  return { browser, close: () => browser.close() };
}

/** How far the middle of an element is from a colour, in its worst channel. */
async function offColour(element, hex) {
  const { data, width, height } = PNG.sync.read(Buffer.from(await element.screenshot()));
  const at = 4 * ((height >> 1) * width + (width >> 1));
  return Math.max(...[...Buffer.from(hex, 'hex')].map((value, channel) => Math.abs(value - data[at + channel])));
}

describe.each([
  ['Chromium', () => launchHost({ sandbox: 'off' })],
  ['Firefox', launchFirefox],
])('in %s', (_name, launch) => {
  let host;
  beforeAll(async () => {
    host = await launch();
  });
  afterAll(() => host?.close());

  async function open(path, width = 1100) {
    const page = await host.browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    await page.setViewport({ width, height: 800 });
    await page.goto(pathToFileURL(join(cwd, 'out', path)).href);
    return { page, problems, text: (selector) => page.$eval(selector, (element) => element.textContent) };
  }

  test("the index keeps its sort and filter on Back, and through a report's link", async () => {
    const { page, problems, text } = await open('index.html');
    const shown = () => page.$$eval('tbody tr:not([hidden])', (rows) => rows.map((row) => row.dataset.verdict));
    // Firefox tells of no navigation to a page that it has kept.
    const follow = (link, arrived) => page.click(link).then(() => page.waitForSelector(arrived));
    expect(await text('.about')).toBe(`Audited on ${results[0].auditedAt.slice(0, 10)} (UTC). Portal profile: itch.`);
    await page.waitForFunction(() => document.querySelector('tbody img').naturalWidth > 0);
    await page.click('th:nth-child(3) button');
    await page.type('input', '.html');
    expect(await shown()).toEqual(['fail', 'pass']);

    await follow('tbody a', '[rel=index]');
    await page.evaluate(() => history.back());
    await page.waitForSelector('output:not(:empty)');
    expect(await shown()).toEqual(['fail', 'pass']);

    await follow('tbody a', '[rel=index][href*=sort]');
    await follow('[rel=index]', 'output:not(:empty)');
    expect([await shown(), await page.$eval('input', ({ value }) => value)]).toEqual([['fail', 'pass'], '.html']);
    expect(problems).toEqual([]);
  });

  test.each(['index.html', 'framed/report.html'])('%s shows its verdicts on a phone', async (path) => {
    const { page } = await open(path, 360);
    const rights = await page.$$eval('td:nth-child(3) .badge, .verdict', (badges) =>
      badges.map((badge) => badge.getBoundingClientRect().right),
    );
    expect(rights.length).toBeGreaterThan(0);
    expect(Math.max(...rights, await page.evaluate(() => document.documentElement.scrollWidth))).toBeLessThanOrEqual(
      360,
    );
  });

  test("a finding's crop shows its entity, also in a frame, and the replay parts from one state", async () => {
    const { page, problems, text } = await open('framed/report.html');
    const [{ entity, appearance = entity }] = results[1].audits[0].findings;
    expect(await offColour(await page.$('.portrait .crop'), /#(\w{6})/.exec(appearance)[1])).toBeLessThan(24);

    await page.waitForSelector('.lane small:not(:empty)');
    await page.waitForSelector('.uplot canvas');
    await page.focus('input[type=range]');
    await page.keyboard.press('End');
    await page.keyboard.press('Home');
    expect(await text('.lane small')).toBe('In the same place as at 60 Hz');
    await page.keyboard.press('ArrowRight');
    expect(await text('.lane small')).toMatch(/^[1-9]\d* px from where it is at 60 Hz$/);
    expect(problems).toEqual([]);
  });

  test('a passing report shows what was played', async () => {
    const { page, text } = await open('sound/report.html');
    expect(await text('#played')).toMatch(/Played with.*hold Arrow[\s\S]*answers the main control/);
    expect((await page.$$('#played .scene .outline')).length).toBeGreaterThan(0);
  });
});
