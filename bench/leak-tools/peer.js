// Runs one other tool on one page and prints a table cell: node peer.js <folder with the tools> <tool> <url> <browser>
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

const [folder, tool, url, browser] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(createRequire(resolve(folder, 'package.json')).resolve(name)));
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const BROWSER_ARGS = ['--no-sandbox', '--enable-unsafe-swiftshader', LOOPBACK_ONLY];
const PLAY_MS = 300;

async function play(page) {
  await page.click('#play');
  await setTimeout(PLAY_MS);
  await page.keyboard.press('ArrowRight');
}
const leave = (page) => page.click('#back');

async function fuite() {
  process.env.PUPPETEER_EXECUTABLE_PATH = browser;
  const { findLeaks } = await load('fuite');
  async function iteration(page) {
    await play(page);
    await leave(page);
    await setTimeout(PLAY_MS);
  }
  const results = [];
  for await (const each of findLeaks(url, { scenario: { iteration }, browserArgs: BROWSER_ARGS })) results.push(each);
  const { detected, objects, eventListeners, domNodes, collections } = results[0].result.leaks;
  const seen = [
    eventListeners.length > 0 && 'listener',
    domNodes?.nodes?.length > 0 && 'DOM node',
    collections.length > 0 && 'collection',
    ...objects.map(({ name }) => name),
  ];
  return detected ? seen.filter(Boolean) : [];
}

async function memlab() {
  const { config, run } = await load('memlab').then((module) => module.default ?? module);
  config.puppeteerConfig.args.push(...BROWSER_ARGS);
  const workDir = mkdtempSync(join(tmpdir(), 'loop-audit-memlab-'));
  try {
    const scenario = { url: () => url, action: play, back: leave };
    const { leaks } = await run({
      scenario,
      workDir,
      chromiumBinary: browser,
      consoleMode: 'SILENT',
      skipWarmup: true,
    });
    return leaks.map((trace) => Object.keys(trace).findLast((step) => step.includes('-->')));
  } finally {
    rmSync(workDir, { recursive: true, force: true });
  }
}

console.log(JSON.stringify(await { fuite, memlab }[tool]()));
process.exit();
