// Mount, play 10 s, unmount, 20 times, with the leak explained.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export async function ownCyclesMs(url) {
  const out = await mkdtemp(join(tmpdir(), 'loop-audit-bench-'));
  const args = [
    url,
    '--only',
    'leaks',
    '--mount',
    'click #play',
    '--unmount',
    'click #back',
    '--local-only',
    '--json',
    '--out',
    out,
  ];
  const beganMs = performance.now();
  const stdout = await new Promise((done) =>
    execFile(process.execPath, ['bin/loop-audit.js', ...args], (_, text) => done(text)),
  );
  const wallMs = performance.now() - beganMs;
  await rm(out, { recursive: true });
  if (!JSON.parse(stdout).audits[0].findings.some(({ retainers }) => /pastGames/.test(retainers)))
    throw new Error('The leak was not explained');
  return wallMs;
}

export async function fuiteCyclesMs(url, executablePath) {
  // Its Puppeteer reads this as it is imported.
  process.env.PUPPETEER_EXECUTABLE_PATH = executablePath;
  const { findLeaks } = await import('fuite');
  const scenario = {
    async iteration(page) {
      await page.click('#play');
      await setTimeout(10_000);
      await page.click('#back');
    },
  };
  const browserArgs = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const beganMs = performance.now();
  for await (const { result } of findLeaks(url, { scenario, iterations: 20, browserArgs })) {
    if (result.failed) throw result.error;
  }
  return performance.now() - beganMs;
}
