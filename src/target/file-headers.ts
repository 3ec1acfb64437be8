import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';

const PRECOMPRESSED = /\.(data|wasm|js|symbols\.json)\.(br|gz)$/;
const INNER_TYPES: Record<string, string> = { wasm: 'application/wasm', js: 'text/javascript' };
const TEXT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

/** The encoding that a page's `<meta>` names. */
export const declaredCharset = (page: Buffer): string | undefined =>
  /<meta\s[^>]*charset\s*=\s*["']?([\w-]+)/i.exec(page.toString('latin1', 0, 8192))?.[1];

/**
 * The headers that a file's name alone would get wrong. A charset in the header overrules the page's own, which its scripts
 * and styles inherit, so UTF-8 is stated only where it is true. `keepsPacked` leaves compressed files to the game.
 */
export async function headersFor(file: string, keepsPacked: boolean): Promise<Record<string, string>> {
  const [, inner = '', packing] = PRECOMPRESSED.exec(file) ?? [];
  if (packing && !keepsPacked) {
    return {
      'content-encoding': packing === 'br' ? 'br' : 'gzip',
      'content-type': INNER_TYPES[inner] ?? 'application/octet-stream',
    };
  }
  const type = TEXT_TYPES[extname(file).toLowerCase()];
  if (!type) return {};
  const bytes = await readFile(file);
  const namesItsOwn = type === 'text/html' && declaredCharset(bytes);
  return { 'content-type': !namesItsOwn && isUtf8(bytes) ? `${type}; charset=utf-8` : type };
}
