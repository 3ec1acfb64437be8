import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

async function readIfThere(file) {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  }
}

async function writeWhole(file, value) {
  const draft = `${file}.${process.pid}.tmp`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, JSON.stringify(value));
  await rename(draft, file);
}

/** The recordings under `folder`, one a game, and the rows that were last reported. */
export function openCache(folder) {
  const runFolder = (id) => join(folder, 'runs', id);
  // The CLI saves a run even when it is interrupted, so only this file says that a recording is whole.
  const receiptFile = (id) => join(runFolder(id), 'recorded.json');
  const rowsFile = join(folder, 'rows.json');
  const lastRows = async () => new Map(await readIfThere(rowsFile));
  return {
    runFolder,
    lastRows,
    /** What `keep` was given for this very request, if anything. */
    async find(id, request) {
      const receipt = await readIfThere(receiptFile(id));
      return isDeepStrictEqual(receipt?.request, request) ? receipt.recording : undefined;
    },
    keep: (id, request, recording) => writeWhole(receiptFile(id), { request, recording }),
    forget: (id) => rm(runFolder(id), { recursive: true, force: true }),
    /** The rows of other games stay, so that a run of a few games loses no comparison. */
    async keepRows(rows) {
      await writeWhole(rowsFile, [...new Map([...(await lastRows()), ...rows.map((row) => [row.id, row])])]);
    },
  };
}
