import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleAsText } from './bundle-as-text.js';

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
