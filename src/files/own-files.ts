import { createReadStream } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { constants, gunzipSync } from 'node:zlib';
import { AuditError, type ErrorCode } from '../model/errors.ts';
import { RUNTIME_URL } from '../model/page-api.ts';
import { writeWhole } from './files.ts';

type Test = (path: string) => Promise<boolean>;

const HEAD_BYTES = 2048;

const headOf = (path: string): Promise<Buffer> => buffer(createReadStream(path, { end: HEAD_BYTES }));
/** It reads what there is of a file that is cut short. */
const unpack = (bytes: Buffer): Buffer => gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH });

const beginsAs =
  (pattern: RegExp): Test =>
  async (path) =>
    pattern.test((await headOf(path)).toString());

const isSavedRun: Test = async (path) => unpack(await headOf(path)).indexOf('{"formatVersion":') === 0;

/** A picture has no mark, but ours is also in the saved run beside it. */
const isThumbnail: Test = async (path) =>
  unpack(await readFile(join(dirname(path), 'run.json.gz'))).includes(await readFile(path, 'base64'));

/** Ours is a snapshot of a page that has our runtime in it. */
const isHeapSnapshot: Test = async (path) => {
  let text = '';
  for await (const piece of createReadStream(path, 'latin1')) {
    text = text.slice(-RUNTIME_URL.length) + piece;
    if (text.includes(RUNTIME_URL)) return true;
  }
  return false;
};

/** How each file that we write is told from a user's file of that name. These hold for every released version. */
const TESTS: [RegExp, Test][] = [
  [/^(report|index)\.html$/, beginsAs(/content="default-src \S+; img-src data:[^;"]*(;[^"]*)?; script-src \S*sha256-/)],
  [
    /^(report|results)\.json$/,
    beginsAs(/^\{(\s*"schemaVersion": 1,\s*"results": \[\s*\{)?\s*"schemaVersion": 1,\s*"target":/),
  ],
  [/^results\.json$/, beginsAs(/^\{\s*"schemaVersion": 1,\s*"results": \[\]\s*\}\s*$/)],
  [/^(report|results)\.xml$/, beginsAs(/^<\?xml[^>]*>\s*<testsuites name="loop-audit"/)],
  [/^(report|results)\.sarif$/, beginsAs(/"driver": \{\s*"name": "loop-audit"/)],
  [/^(report|results)\.md$/, beginsAs(/^## \S+ loop-audit \w+: |^\n$/)],
  [/^results\.csv$/, beginsAs(/^\ufeffname,target,verdict,reason,([a-z-]+,)*seconds,report,note\r?\n/)],
  [/^note\.txt$/, beginsAs(/^.* did not pass the automatic checks\.\r?\n/)],
  [/^loop-audit-fix\.patch$/, beginsAs(/^Written by loop-audit --try-fix\./)],
  [/^loop-audit-fix\.js$/, beginsAs(/^\/\/ Written by loop-audit --try-fix\./)],
  [/^(done|batch-state-\d+-of-\d+)\.json$/, beginsAs(/^\{"round":"[\da-f-]{36}"/)],
  [/^run\.json\.gz$/, isSavedRun],
  [/^thumbnail\.png$/, isThumbnail],
  [/\.heapsnapshot$/, isHeapSnapshot],
];

/** Whether writing or deleting there loses nothing of the user's. A crash can leave one of our files empty. */
export async function isReplaceable(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isFile()) return !stats;
  if (stats.size === 0) return true;
  for (const [name, isOurs] of TESTS) {
    if (name.test(basename(path)) && (await isOurs(path).catch(() => false))) return true;
  }
  return false;
}

/** Before an audit it is wrong usage; afterwards, a result that could not be saved. */
export async function requireReplaceable(folder: string, names: string[], code: ErrorCode = 'usage'): Promise<void> {
  for (const path of names.map((name) => join(folder, name))) {
    // Nothing can replace a folder, so there the write fails by itself.
    if ((await isReplaceable(path)) || (await lstat(path)).isDirectory()) continue;
    const problem = 'it exists, and loop-audit did not write it. Move it, or pass another folder with --out.';
    throw new AuditError(code, `Cannot write ${path}: ${problem}`);
  }
}

/** Writes one of our files, and never over one of the user's. It returns the path. */
export async function writeOwn(folder: string, name: string, content: string | Uint8Array): Promise<string> {
  const path = join(folder, name);
  await requireReplaceable(folder, [name], 'output');
  await writeWhole(path, content);
  return path;
}
