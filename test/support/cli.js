import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'bin/loop-audit.js');

export const fixture = (path) => join(ROOT, 'fixtures', path);

/** Runs the real CLI and resolves with `{ code, stdout, stderr }`, whatever the exit code. A killed one rejects. */
export function cli(args, options = {}) {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [BIN, ...args], { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      error && !Number.isInteger(error.code) ? reject(error) : resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** The result and the saved run of the latest audit in this test file. */
export const latest = {};

/** Audits a target. `audits` holds the result's audits by id. */
export async function audit(target, ...args) {
  const out = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
  try {
    const run = await cli([target, '--local-only', '--json', '--format', 'json', '--out', out, ...args]);
    const result = JSON.parse(run.stdout);
    Object.assign(latest, { result, saved: await readFile(join(out, 'run.json.gz')).catch(() => undefined) });
    return { ...run, result, audits: Object.fromEntries(result.audits.map((entry) => [entry.id, entry])) };
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}

/** The text of the line that a finding blames. */
export const blamedLine = ({ source }) => source?.frame.find(({ line }) => line === source.line)?.text;

export const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);

/** An audit's verdict, and then the kind of each finding. */
export const outcomeOf = (audit) => [audit.verdict, ...kindsOf(audit)];
