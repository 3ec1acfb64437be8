import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { fixture } from './cli.js';

const SCRIPT = /(?<=<script[^>]* src=")([^"]+)\.[jt]sx?(?=")/g;

/**
 * Copies a fixture folder to a temporary one, with the scripts that its pages name bundled, source maps beside them.
 * `options` go to esbuild, as `alias` does to choose a release.
 */
export async function bundle(name, options = {}) {
  const source = fixture(name);
  const folder = await mkdtemp(join(tmpdir(), 'loop-audit-bundle-'));
  await cp(source, folder, { recursive: true });

  const entryPoints = new Set();
  for (const page of (await readdir(source)).filter((file) => file.endsWith('.html'))) {
    const html = await readFile(join(source, page), 'utf8');
    for (const [script] of html.matchAll(SCRIPT)) entryPoints.add(join(source, script));
    await writeFile(join(folder, page), html.replace(SCRIPT, '$1.bundle.js'));
  }

  // Built as if in place, so that the maps name the fixture's files by their own short paths.
  const { outputFiles } = await build({
    entryPoints: [...entryPoints],
    entryNames: '[name].bundle',
    outdir: source,
    write: false,
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    sourcemap: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
    ...options,
  });
  await Promise.all(outputFiles.map(({ path, contents }) => writeFile(join(folder, basename(path)), contents)));
  return { folder, remove: () => rm(folder, { recursive: true, force: true }) };
}
