import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleAsText } from '../scripts/bundle-as-text.js';
import { ROOT } from './root.js';

/** From the source as it is now, whatever was last built. */
export async function loadInternals() {
  // Under node_modules, so that the bundle finds the packages that it imports.
  const outfile = join(ROOT, `node_modules/.cache/loop-audit-accuracy-${process.pid}.mjs`);
  await build({
    entryPoints: [join(ROOT, 'accuracy/internals.js')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [bundleAsText],
  });
  return import(pathToFileURL(outfile)).finally(() => rm(outfile));
}
