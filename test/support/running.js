import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { BIN } from './cli.js';

export const until = (condition) => vi.waitUntil(condition, { timeout: 150_000, interval: 50 });

function readProcess(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

/** Starts the real CLI with a temporary folder of its own, so that a test can tell what it leaves behind. */
export function launch(args, options = {}) {
  const temporary = mkdtempSync(join(tmpdir(), 't'));
  chmodSync(temporary, 0o755);
  const mark = randomUUID();
  const env = { ...process.env, TMPDIR: temporary, LOOP_AUDIT_TEST_MARK: mark };
  const child = spawn(process.execPath, [BIN, ...args], { ...options, env });
  const run = {
    child,
    temporary,
    stdout: '',
    stderr: '',
    ended: new Promise((resolve) => child.on('close', (code) => resolve(Object.assign(run, { code })))),
    /** Those that this command started, on Linux. Chromium's helpers overwrite their environment with their title. */
    processes: () =>
      (process.platform === 'linux' ? readdirSync('/proc') : [])
        .filter((pid) => /^\d+$/.test(pid))
        .map((pid) => ({ pid: Number(pid), command: readProcess(pid, 'cmdline') }))
        .filter(({ pid, command }) => command.includes(temporary) || readProcess(pid, 'environ').includes(mark)),
    async expectNothingLeft() {
      await until(() => run.processes().length === 0);
      expect(readdirSync(temporary)).toEqual([]);
    },
  };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      run[name] += text;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await until(() => run.processes().length === 0);
    rmSync(temporary, { recursive: true, force: true });
  });
  return run;
}
