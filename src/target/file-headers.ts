import { isUtf8 } from 'node:buffer';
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

/** The headers with which the browser unpacks a file that an engine has compressed. None for any other file. */
export function unpackingHeaders(file: string): Record<string, string> {
  const [, inner = '', packing] = PRECOMPRESSED.exec(file) ?? [];
  if (!packing) return {};
  return {
    'content-encoding': packing === 'br' ? 'br' : 'gzip',
    'content-type': INNER_TYPES[inner] ?? 'application/octet-stream',
  };
}

/** The type of a page, a script or a style sheet. */
export const textTypeOf = (file: string): string | undefined => TEXT_TYPES[extname(file).toLowerCase()];

/** A charset in the header overrules the page's own, which its scripts and styles inherit. So UTF-8 is stated only where it is true. */
export function withCharset(type: string, bytes: Buffer): string {
  const namesItsOwn = type === 'text/html' && declaredCharset(bytes);
  return !namesItsOwn && isUtf8(bytes) ? `${type}; charset=utf-8` : type;
}
