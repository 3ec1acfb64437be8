import { type ChildProcess, spawnSync } from 'node:child_process';

/** Signals a detached process and all that it started: a browser has renderers, and `npm run dev` a shell. */
export function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, signal);
  } catch {
    // The group has already ended.
  }
}
