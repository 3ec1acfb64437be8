// Installs the package as users do, from `npm pack` and from a git URL, and audits a game with each. It needs the registry.
import { deepEqual, equal, ok } from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MAX_PACKAGES = 29;
const CONFIG = `import { defineConfig } from 'loop-audit';
const target: string = 'node_modules/loop-audit/fixtures/platformer/per-frame.html';
export default defineConfig({ targets: [target], only: ['refresh-rate'], rates: [60, 144], localOnly: true });
`;

const scratch = mkdtempSync(join(tmpdir(), 'loop-audit-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const run = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
const pack = (folder) => join(scratch, run(`npm pack --silent --pack-destination "${scratch}" ${folder}`, ROOT));

/** Returns the new project's folder, and the packages in it. */
function install(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  run(`npm install --save-dev --no-audit --no-fund "${source}"`, cwd);
  const packages = Object.keys(JSON.parse(readFileSync(join(cwd, 'node_modules/.package-lock.json'))).packages);
  console.log(`${name}: ${packages.length} installed`);
  return { cwd, packages };
}

function requireAudit({ cwd, packages }) {
  ok(packages.length <= MAX_PACKAGES, packages.join(' '));
  writeFileSync(join(cwd, 'loop-audit.config.ts'), CONFIG);
  const { status, stdout, stderr } = spawnSync('npx loop-audit --json', { cwd, shell: true, encoding: 'utf8' });
  equal(status, 1, stdout + stderr);
  equal(JSON.parse(stdout).audits[0].findings[0].kind, 'per-frame');
}

const CHECKS = {
  pack: () => requireAudit(install('pack', pack('.'))),
  git: () => requireAudit(install('git', `git+${pathToFileURL(ROOT)}#${run('git rev-parse HEAD', ROOT)}`)),
  kit() {
    const { cwd, packages } = install('kit', pack('./dist/kit-package'));
    deepEqual(packages, ['node_modules/loop-audit-kit']);
    run(`node --input-type=module -e "import { createLoop, Pool, createScores } from 'loop-audit-kit'"`, cwd);
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) CHECKS[name]();
console.log('The installs work.');
