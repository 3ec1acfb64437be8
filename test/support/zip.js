import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A ZIP of `{ path: content }`. `options` holds yazl's options by path. */
export function zipOf(files, options = {}) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path, options[path]);
  zip.end();
  return buffer(zip.outputStream);
}

/** Swaps text of equal length in a ZIP, for names that yazl refuses to write. */
export const respell = (zip, from, to) => Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
