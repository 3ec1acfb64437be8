import { mkdtempSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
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
const sweeps = new Map<string, Promise<void>>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function sweep(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const owner = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`).exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) await rm(join(parent, name), WHOLLY).catch(() => {});
  }
}

/** A process that was killed could not remove its folders, so another one does. */
export async function sweepScratch(): Promise<void> {
  await Promise.all([...new Set([tmpdir(), ...sweeps.keys()])].map(sweep));
}

function removeAll(): void {
  for (const path of inUse) {
    try {
      rmSync(path, WHOLLY);
    } catch {
      // The result is already printed, and the next run sweeps the folder.
    }
  }
}

/** A temporary folder that does not outlive the process. */
export async function makeScratch(parent = tmpdir()): Promise<Scratch> {
  if (sweeps.size === 0) process.on('exit', removeAll);
  sweeps.set(parent, sweeps.get(parent) ?? sweep(parent));
  await sweeps.get(parent);
  try {
    const path = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
    inUse.add(path);
    return { path, remove: () => rm(path, WHOLLY).then(() => void inUse.delete(path)) };
  } catch (error) {
    throw new AuditError('output', `Cannot write to ${parent} (${messageOf(error)}). Free some space or set TMPDIR.`);
  }
}
