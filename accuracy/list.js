import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { GESTURES } from './controls.js';

const KEY_CODE = /^[A-Z][A-Za-z\d]+$/;

const input = z
  .string()
  .refine((name) => GESTURES.includes(name) || KEY_CODE.test(name), `Use a key code or one of ${GESTURES.join(', ')}`);

const game = z.looseObject({
  id: z.string().regex(/^\w[\w.-]*$/),
  repo: z.string().regex(/^[\w-]+\/[\w.-]+$/),
  commit: z.string().regex(/^[\da-f]{40}$/),
  root: z.string(),
  entry: z.string(),
  viewport: z.string(),
  start: z.string().nullish(),
  inputs: z.array(z.array(input).min(1)).optional(),
  timing: z.enum(['dependent', 'partial', 'independent', 'no-loop', 'disputed']),
  speedAt144: z.number().nullish(),
  stall: z.enum(['jumps', 'burst', 'pile-up', 'safe', 'unknown']),
});

const list = z.array(game).refine((games) => new Set(games.map(({ id }) => id)).size === games.length, 'An id repeats');

/** The labelled games in a file. A misspelt label is refused, since it would be graded as a fault. */
export async function readList(file) {
  const parsed = list.safeParse(JSON.parse(await readFile(file, 'utf8')));
  if (!parsed.success) throw new Error(`${file} is not a list of labelled games.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
