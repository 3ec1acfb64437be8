import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { AuditError, messageOf } from '../model/errors.ts';
import { isHidden } from './list-files.ts';
import { findCodePage, pathOf } from './zip-names.ts';

/** The most generous portals take 8,000 files and 500 MB. */
export const ZIP_LIMITS = { entries: 50_000, unpackedBytes: 2 * 2 ** 30 };

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Checks the whole directory before a byte is written. yauzl holds each file to its declared size. */
async function plan(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > ZIP_LIMITS.entries) {
    throw new Error(`it has ${zip.entryCount} entries, and the limit is ${ZIP_LIMITS.entries}`);
  }
  const files = new Map<string, Entry>();
  let unpackedBytes = 0;
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  const codePage = await findCodePage(zip, entries);
  for (const entry of entries) {
    const path = pathOf(entry, codePage);
    const parts = path.split('/').filter((part) => part !== '.');
    if (yauzl.validateFileName(path)) throw new Error(`the path "${path}" leads outside the archive`);
    if (path.endsWith('/') || parts.some(isHidden)) continue;
    if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK) {
      throw new Error(`"${path}" is a link`);
    }
    if (entry.isEncrypted()) throw new Error('it is protected by a password');
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > ZIP_LIMITS.unpackedBytes) {
      throw new Error(`it unpacks to more than the limit of ${ZIP_LIMITS.unpackedBytes / 2 ** 30} GiB`);
    }
    files.set(parts.join('/'), entry);
  }
  return files;
}

export async function unzip(archive: string, folder: string, shownAs = archive, signal?: AbortSignal): Promise<void> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(archive, { decodeStrings: false, autoClose: false });
    for (const [path, entry] of await plan(zip)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(join(folder, path)), { signal });
    }
  } catch (error) {
    signal?.throwIfAborted();
    if ((error as NodeJS.ErrnoException).code === 'ENOSPC') {
      throw new AuditError('output', `The disk is too full to unpack ${shownAs}. Free some space or set TMPDIR.`);
    }
    const cause = messageOf(error).replace(/^End of central directory.*/i, 'it is not a ZIP, or it is cut short');
    throw new AuditError('target', `Cannot unpack ${shownAs}: ${cause}. Zip the game's own files again.`);
  } finally {
    zip?.close();
  }
}
