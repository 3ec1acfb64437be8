import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliDecompress, gunzip } from 'node:zlib';
import { listPaths } from './list-files.ts';

/** What a build needs of its server. */
export interface BuildNeeds {
  /** It has threads, which start only on a cross-origin isolated page. */
  isolation: boolean;
  /** It unpacks its `.gz` and `.br` files itself, so the browser must not. */
  packedBytes: boolean;
}

const SCRIPT = /\.(m?js|html)(\.br|\.gz)?$|\.(js|framework)\.unityweb$/;
const WASM = /\.wasm(\.br|\.gz|(\.code)?\.unityweb)?$/;
const PACKED = /\.(br|gz|unityweb)$/;
const PACKED_BY_UNITY = /\.framework\.js\.(br|gz)$/;
/** Emscripten, and so Godot and Unity, and wasm-bindgen all create a threaded build's memory this way. */
const SHARED_MEMORY = /WebAssembly\.Memory\(\s*\{[^}]{0,400}shared["']?\s*:\s*(true|!0)/;
const SHARED_BUFFER = /new SharedArrayBuffer\(/;
const BLOCKING_WAIT = /Atomics\.wait\(/;
/** The browser's own, and the names and messages of pako, fflate and Google's brotli decoder. */
const UNPACKER = /DecompressionStream|\bpako\b|gunzip|ungzip|incorrect header check|invalid gzip data|BrotliDecode/i;
const LIMIT = { maxOutputLength: 64 * 2 ** 20 };
const GZIP_MAGIC = 0x1f8b;

/** The name `.unityweb` does not tell gzip from brotli or from plain text. */
async function readScript(file: string): Promise<string> {
  const bytes = await readFile(file);
  if (!PACKED.test(file)) return bytes.toString('latin1');
  const unpack = bytes.readUInt16BE() === GZIP_MAGIC ? promisify(gunzip) : promisify(brotliDecompress);
  return (await unpack(bytes, LIMIT).catch(() => bytes)).toString('latin1');
}

/** Reads the scripts beside a page and one folder down. */
export async function findNeeds(folder: string): Promise<BuildNeeds> {
  const paths = await listPaths(folder, 1);
  const seen = new Set<RegExp>();
  for (const path of paths.filter((each) => SCRIPT.test(each))) {
    const text = await readScript(join(folder, path)).catch(() => '');
    for (const sign of [SHARED_MEMORY, SHARED_BUFFER, BLOCKING_WAIT, UNPACKER]) if (sign.test(text)) seen.add(sign);
  }
  const has = (name: RegExp): boolean => paths.some((path) => name.test(path));
  return {
    isolation: (has(WASM) && seen.has(SHARED_MEMORY)) || (seen.has(SHARED_BUFFER) && seen.has(BLOCKING_WAIT)),
    packedBytes: seen.has(UNPACKER) && !has(PACKED_BY_UNITY),
  };
}
