import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleAsText, textInputs } from './bundle-as-text.js';
import { licencesOf } from './licences.js';

/** Seldom used, or tied to files of their own. The others are bundled: Node takes longer to load them one by one than the browser takes to start. */
const EXTERNAL = [
  '@puppeteer/browsers',
  'bullmq',
  'chromium-bidi',
  'esbuild',
  'heap-snapshot-toolkit',
  'ioredis',
  'open',
];
const REQUIRE = "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);";

rmSync('dist', { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', job: 'src/batch/job-process.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    external: EXTERNAL,
    banner: { js: REQUIRE },
    metafile: true,
    plugins: [bundleAsText],
  }),
  build({ entryPoints: ['src/kit/index.ts'], outfile: 'dist/kit.js', bundle: true, format: 'esm', target: 'es2020' }),
]);
writeFileSync('dist/LICENCES.txt', licencesOf({ ...metafile.inputs, ...textInputs }));
if (!process.argv.includes('--no-types') && existsSync('node_modules/typescript')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
}
