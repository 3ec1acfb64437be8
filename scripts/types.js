import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

const FOLDER = 'dist/types';

/**
 * Writes the declarations. Puppeteer is bundled and not installed, so its own go beside them. The packages that
 * these import, zod among them, are dependencies for that reason alone.
 */
export function writeTypes() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
  for (const name of readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    const path = join(FOLDER, name);
    const copy = `./${posix.relative(posix.dirname(name.replaceAll(sep, '/')), 'puppeteer.js')}`;
    writeFileSync(path, readFileSync(path, 'utf8').replace(/(['"])puppeteer-core\1/g, `'${copy}'`));
  }
  copyFileSync('node_modules/puppeteer-core/lib/types.d.ts', join(FOLDER, 'puppeteer.d.ts'));
}
