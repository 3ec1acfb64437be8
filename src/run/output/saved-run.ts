import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import * as z from 'zod';
import { writeOwn } from '../../files/own-files.ts';
import { AuditError } from '../../model/errors.ts';
import { FORMAT_VERSION, type Trace } from '../../model/trace.ts';
import { redact } from '../redact.ts';
import { migrate } from './migrate.ts';
import { RUN_FILE } from './output-files.ts';

const steps = z.array(z.looseObject({ kind: z.string() }));

const outline = z.looseObject({
  formatVersion: z.int().min(1),
  target: z.string(),
  name: z.string(),
  settings: z.looseObject({
    rates: z.array(z.number()),
    only: z.array(z.string()),
    skip: z.array(z.string()),
    start: steps.optional(),
    viewport: z.looseObject({}),
    thresholds: z.looseObject({}),
    levels: z.looseObject({}),
    ignores: z.array(z.looseObject({})),
  }),
  recordings: z.looseObject({}),
  failures: z.looseObject({}),
  notes: z.array(z.string()),
  cost: z.looseObject({ wallMs: z.number(), simulatedMs: z.number(), frames: z.number() }),
});

export const damagedRun = (file: string): AuditError =>
  new AuditError('usage', `${file} is damaged or is not a saved run. Audit the game again.`);

/** The version comes first, which is how the file is known as ours. */
export async function saveRun({ formatVersion, ...rest }: Trace, folder: string): Promise<void> {
  await writeOwn(folder, RUN_FILE, await promisify(gzip)(JSON.stringify({ formatVersion, ...rest })));
}

/** The run file that a path means: itself, the one in that folder, or the one beside that report. */
export function runFileAt(path: string): string {
  if (path.endsWith('.gz')) return path;
  return join(/(^|[\\/])report\.\w+$/.test(path) ? dirname(path) : path, RUN_FILE);
}

export async function loadRun(file: string): Promise<Trace> {
  const refuse = (problem: string): never => {
    throw new AuditError('usage', `${file} ${problem}`);
  };
  const bytes = await readFile(file).catch(() => refuse('cannot be read. Give the folder that an audit wrote.'));
  const saved = await promisify(gunzip)(bytes)
    .then((text) => JSON.parse(text.toString()))
    .catch(() => undefined);
  if (saved?.formatVersion > FORMAT_VERSION) {
    refuse(
      `has format version ${saved.formatVersion}, which is newer than this loop-audit reads (${FORMAT_VERSION}). Update loop-audit.`,
    );
  }
  if (!outline.safeParse(saved).success) throw damagedRun(file);
  // An older run holds its target's secrets.
  return redact(migrate(saved));
}
