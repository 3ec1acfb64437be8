import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleAsText, textInputs } from './bundle-as-text.js';
import { writeKitPackage } from './kit-package.js';
import { licencesOf } from './licences.js';
import { writeTypes } from './types.js';

/** Tied to files of their own. All else is bundled, which keeps the install small and the start quick. */
const INSTALLED = ['esbuild', 'heap-snapshot-toolkit'];
/** What bundled libraries load only for features that are not used here. */
const UNUSED = ['@valkey/valkey-glide', 'chromium-bidi', 'msgpackr-extract', 'pg', 'pkijs'];
const REQUIRE = "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);";

rmSync('dist', { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      job: 'src/batch/job-process.ts',
      findings: 'src/run/play/findings-process.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    external: [...INSTALLED, ...UNUSED],
    banner: { js: REQUIRE },
    metafile: true,
    plugins: [bundleAsText],
  }),
  build({ entryPoints: ['src/kit/index.ts'], outfile: 'dist/kit.js', bundle: true, format: 'esm', target: 'es2020' }),
]);
// `open` looks for it beside its own code.
copyFileSync('node_modules/open/xdg-open', 'dist/xdg-open');
writeFileSync('dist/LICENCES.txt', licencesOf({ ...metafile.inputs, ...textInputs }));
if (!process.argv.includes('--no-types') && existsSync('node_modules/typescript')) {
  writeTypes();
  writeKitPackage();
}
