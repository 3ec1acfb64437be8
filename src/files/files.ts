import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import JSON5 from 'json5';
import { AuditError, messageOf } from '../model/errors.ts';
import { decodeText, withoutFence } from './decode-text.ts';

/** Writes the whole file or leaves the old one. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new AuditError('output', `Cannot write ${path} (${messageOf(error)}).`);
  }
}

/** Before an audit, so that a folder that cannot be written does not cost the run. It creates nothing. */
export async function requireWritable(folder: string): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const writable = await access(nearest, constants.W_OK).then(
    () => statSync(nearest).isDirectory(),
    () => false,
  );
  if (!writable) throw new AuditError('usage', `Cannot write to ${folder}. Pass another folder with --out.`);
}

/** JSON as people write it, with comments and trailing commas. `source` names it in the message. */
export function parseJson(text: string, source: string): unknown {
  if (text.trim() === '') throw new AuditError('usage', `${source} is empty.`);
  try {
    return JSON5.parse(text);
  } catch (error) {
    throw new AuditError('usage', `${source} is not JSON: ${messageOf(error).replace('JSON5: ', '')}.`);
  }
}

/** A JSON file that the user named. `what` is its role, for the message. */
export async function readJson(path: string, what: string): Promise<unknown> {
  const bytes = await readFile(path).catch((error) => {
    throw new AuditError('usage', `Cannot read the ${what} ${path} (${messageOf(error)}).`);
  });
  return parseJson(withoutFence(await decodeText(bytes, path)), `The ${what} ${path}`);
}

/** Indented, with each list of numbers on one line. */
export const toJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (numbers) => numbers.replace(/\s+/g, ''))}\n`;
