import { rmSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { AuditError, messageOf } from '../model/errors.ts';

export interface Scratch {
  path: string;
  remove(): Promise<void>;
}

const WHOLLY = { recursive: true, force: true, maxRetries: 3 };
/** Containers may share a temporary folder, but not process ids. */
const PREFIX = `loop-audit-${hostname().replace(/\W/g, '').slice(0, 12)}-`;
const inUse = new Set<string>();
let swept: Promise<unknown> | undefined;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A process that was killed could not remove its folders, so the next one does. */
export async function sweepScratch(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const owner = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`).exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) await rm(join(tmpdir(), name), WHOLLY).catch(() => {});
  }
}

function prepare(): Promise<void> {
  process.on('exit', () => {
    for (const path of inUse) rmSync(path, WHOLLY);
  });
  return sweepScratch();
}

/** A temporary folder that does not outlive the process. */
export async function makeScratch(): Promise<Scratch> {
  try {
    swept ??= prepare();
    await swept;
    const path = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
    inUse.add(path);
    return { path, remove: () => rm(path, WHOLLY).then(() => void inUse.delete(path)) };
  } catch (error) {
    throw new AuditError('output', `Cannot write to ${tmpdir()} (${messageOf(error)}). Free some space or set TMPDIR.`);
  }
}
