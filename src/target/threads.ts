import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliDecompress, gunzip } from 'node:zlib';
import { listPaths } from './list-files.ts';

/** Emscripten, and so Godot and Unity, and wasm-bindgen all create a threaded build's memory this way. */
const SHARED_MEMORY = /WebAssembly\.Memory\(\s*\{[^}]{0,400}shared["']?\s*:\s*(true|!0)/;
const MAX_SCRIPT_BYTES = 64 * 2 ** 20;
const UNPACK = { br: promisify(brotliDecompress), gz: promisify(gunzip) };

async function readScript(file: string): Promise<string> {
  const bytes = await readFile(file);
  const unpack = UNPACK[file.slice(-2) as keyof typeof UNPACK];
  return (unpack ? await unpack(bytes, { maxOutputLength: MAX_SCRIPT_BYTES }) : bytes).toString('latin1');
}

/** Whether the build in a folder is threaded wasm, which starts only on a cross-origin isolated page. */
export async function usesThreads(folder: string): Promise<boolean> {
  const paths = await listPaths(folder, 1);
  if (!paths.some((path) => /\.wasm(\.br|\.gz)?$/.test(path))) return false;
  for (const path of paths.filter((path) => /\.(m?js|html)(\.br|\.gz)?$/.test(path))) {
    if (SHARED_MEMORY.test(await readScript(join(folder, path)).catch(() => ''))) return true;
  }
  return false;
}
