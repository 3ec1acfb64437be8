import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { cli } from './cli.js';

export const QUICK = ['--only', 'refresh-rate', '--rates', '60,144'];

export const expectWithin = (actual, expected, share) => expect(Math.abs(actual / expected - 1)).toBeLessThan(share);

/** The `refresh-rate` audit of each row, by name. One batch spares a browser start for each. */
export async function rateAudits(rows) {
  const cwd = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
  try {
    await writeFile(join(cwd, 'list.json'), JSON.stringify(rows));
    const { stdout } = await cli(['batch', 'list.json', ...QUICK, '--local-only', '--json', '--format', 'json'], {
      cwd,
    });
    return Object.fromEntries(JSON.parse(stdout).results.map(({ audits }, at) => [rows[at].name, audits[0]]));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
