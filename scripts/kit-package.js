import { cpSync, readFileSync, writeFileSync } from 'node:fs';

const FOLDER = 'dist/kit-package';

/** The kit as a package of its own, for games that want it without the auditor. */
export function writeKitPackage() {
  const { version, license } = JSON.parse(readFileSync('package.json', 'utf8'));
  const manifest = {
    name: 'loop-audit-kit',
    version,
    description: 'A fixed-step game loop, an object pool and local-first high scores',
    license,
    type: 'module',
    sideEffects: false,
    exports: { types: './index.d.ts', default: './index.js' },
  };
  cpSync('dist/types/kit', FOLDER, { recursive: true });
  cpSync('dist/kit.js', `${FOLDER}/index.js`);
  cpSync('LICENSE', `${FOLDER}/LICENSE`);
  cpSync('docs/kit.md', `${FOLDER}/README.md`);
  writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
}
