import { statSync } from 'node:fs';
import * as z from 'zod';
import { readJson } from '../files/files.ts';
import { MAX_RECORDING_MS, PASSWORD_VARIABLE, type PlayRecording } from '../model/play-recording.ts';
import { formatInput, parseInput } from '../model/recorded-input.ts';
import { refuse } from '../model/step-syntax.ts';
import { check, closed, numeric, parsedBy, viewport } from './options.ts';

const FORMAT = 'loop-audit recording';
const VERSION = 1;
/** An hour with a mouse that never rests takes half of this. */
const MAX_BYTES = 32 * 2 ** 20;

const TOO_LONG = `A recording can be at most ${MAX_RECORDING_MS / 60_000} minutes long.`;
const time = numeric(
  z.number({ error: 'Give a time in ms.' }).min(0, 'Give a time in ms.').max(MAX_RECORDING_MS, TOO_LONG),
);
const list = <Entry extends z.ZodType>(entry: Entry) => z.array(entry, { error: 'Give a list.' });
const text = z.string({ error: 'Give text in quotes.' });

const fileSchema = closed({
  format: z.string(),
  version: z.unknown(),
  viewport,
  seed: numeric(z.int({ error: 'Give a whole number.' })),
  date: z.iso.date({ error: 'Give a day, such as "2026-03-31".' }),
  durationMs: time,
  inputs: list(text.transform(parsedBy(parseInput)).refine(({ atMs }) => atMs <= MAX_RECORDING_MS, TOO_LONG)),
  checkpoints: list(
    closed({
      atMs: time,
      shows: list(text),
      state: text.optional(),
      picture: text.regex(/^data:image\/jpeg;base64,[\w+/=]*$/, 'This is no JPEG picture. Delete it.').optional(),
    }),
  ).default([]),
});

const byTime = <Timed extends { atMs: number }>(all: Timed[]): Timed[] => all.toSorted((a, b) => a.atMs - b.atMs);

/** Reads and checks a file that `loop-audit play` wrote, and that a person may have edited since. */
export async function readRecording(file: string): Promise<PlayRecording> {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES)
    refuse(`${file}: a recording can have at most ${MAX_BYTES / 2 ** 20} MiB.`);
  const written = Object(await readJson(file, 'recording'));
  if (written.format !== FORMAT)
    refuse(`${file} is not a recording: it lacks "format": "${FORMAT}". Make one with loop-audit play.`);
  if (Number(written.version) !== VERSION) {
    const advice = written.version > VERSION ? 'Update loop-audit.' : `Write "version": ${VERSION}.`;
    refuse(`${file}: a recording of version ${JSON.stringify(written.version)} cannot be read. ${advice}`);
  }
  const placeOf = (keys: string[]): string =>
    [file, ...keys.map((key) => (/^\d+$/.test(key) ? `entry ${Number(key) + 1}` : key))].join(', ');
  const { viewport, seed, date, durationMs, inputs, checkpoints } = check(fileSchema, written, placeOf);
  const late = [...inputs, ...checkpoints].find(({ atMs }) => atMs > durationMs);
  if (late)
    refuse(`${file}: an entry at ${late.atMs} ms comes after the end. Raise "durationMs", or delete the entry.`);
  if (inputs.some(({ action }) => action.kind === 'password') && process.env[PASSWORD_VARIABLE] === undefined)
    refuse(`${file} types a password, which is not saved. Set ${PASSWORD_VARIABLE} to it.`);
  return {
    viewport,
    seed,
    epochMs: Date.parse(date),
    durationMs,
    inputs: byTime(inputs),
    checkpoints: byTime(checkpoints),
  };
}

/** What the file holds: a line for each input, so that it can be read, edited and compared. */
export const toFile = ({ viewport, seed, epochMs, durationMs, inputs, checkpoints }: PlayRecording): object => ({
  format: FORMAT,
  version: VERSION,
  viewport: `${viewport.width}x${viewport.height}`,
  seed,
  date: new Date(epochMs).toISOString().slice(0, 10),
  durationMs,
  inputs: inputs.map(formatInput),
  checkpoints,
});
