import { readFile, writeFile } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, Plugin } from 'esbuild';
import { decodeText } from '../files/decode-text.ts';
import { AuditError, INTERRUPTS, interrupted, messageOf } from '../model/errors.ts';
import { makeScratch } from '../target/scratch.ts';

/** The bundle runs in a temporary folder, so it names the project's packages by their full address. */
const projectFiles: Plugin = {
  name: 'project-files',
  setup(build) {
    build.onResolve({ filter: /^(@|[\w-]+(\.[\w-]+)*(\/|$))/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      if (found.errors.length > 0 || found.external) return { path, external: true };
      // A path alias of tsconfig.json leads to the project's own source, which is bundled.
      if (/\.[cm]?tsx?$/.test(found.path)) return { path: found.path };
      return { path: pathToFileURL(found.path).href, external: true };
    });
    build.onLoad({ filter: /\.([cm]?[jJtT][sS]|json)$/ }, async ({ path }) => ({
      contents: await decodeText(await readFile(path), path),
      loader: extname(path)
        .toLowerCase()
        .replace(/^\.[cm]?/, '') as Loader,
    }));
  },
};

async function bundle(file: string): Promise<string> {
  const { build } = await import('esbuild');
  const place = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) };
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    platform: 'node',
    format: 'esm',
    // Without esbuild's own "module" condition, packages resolve as they do in Node.
    conditions: [],
    define: Object.fromEntries(
      Object.entries(place).map(([key, text]) => [`import.meta.${key}`, JSON.stringify(text)]),
    ),
    plugins: [projectFiles],
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0]?.text ?? '';
}

/** A script's default export. Node 20 cannot import TypeScript, and the project's folder may be read-only. */
export async function importConfig(path: string): Promise<unknown> {
  const scratch = await makeScratch();
  const script = join(scratch.path, 'config.mjs');
  // An import cannot be called off. Thrown from a listener, the error is uncaught, and so ends the command.
  const interrupt = (): never => {
    throw interrupted();
  };
  for (const name of INTERRUPTS) process.on(name, interrupt);
  try {
    await writeFile(script, await bundle(resolve(path)));
    return (await import(pathToFileURL(script).href)).default;
  } catch (error) {
    const isOutput = (error as NodeJS.ErrnoException | undefined)?.code === 'ENOSPC';
    const cause = messageOf(error)
      .replaceAll(script, path)
      .replace(/\s*\n\s*/g, ' ');
    throw new AuditError(isOutput ? 'output' : 'usage', `Cannot load ${path}: ${cause}`);
  } finally {
    for (const name of INTERRUPTS) process.off(name, interrupt);
    await scratch.remove();
  }
}
