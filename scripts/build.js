import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

/**
 * `import text from './file.ts?bundle'` gives that browser script or style sheet, bundled, as a string.
 * `?readable` leaves it unminified.
 */
const bundleAsText = {
  name: 'bundle-as-text',
  setup(outer) {
    outer.onResolve({ filter: /\?(bundle|readable)$/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.replace(/\?\w+$/, '')),
      pluginData: { minify: path.endsWith('?bundle') },
      namespace: 'bundle',
    }));
    outer.onLoad({ filter: /./, namespace: 'bundle' }, async ({ path, pluginData: { minify } }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify, write: false });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', job: 'src/batch/job-process.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    packages: 'external',
    plugins: [bundleAsText],
  }),
  build({ entryPoints: ['src/kit/index.ts'], outfile: 'dist/kit.js', bundle: true, format: 'esm', target: 'es2020' }),
]);
if (!process.argv.includes('--no-types') && existsSync('node_modules/typescript')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
}
