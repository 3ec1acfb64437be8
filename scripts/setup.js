// Makes a fresh clone ready to run: dependencies, the build and a browser. `--tests` adds what the tests start.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const forTests = process.argv.includes('--tests');
// Everything goes to stderr, so that `npm start -- --json` keeps stdout for the result.
const toStderr = { stdio: ['ignore', 2, 2] };

const changedAtMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isOlder = (product, sources) => sources.some((source) => changedAtMs(source) > changedAtMs(product));
const isOnPath = (name) => (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));

function installDependencies(cwd, flags) {
  if (isOlder(join(cwd, 'node_modules/.package-lock.json'), [join(cwd, 'package-lock.json')])) {
    execSync(`npm ci ${flags} --no-audit --no-fund`, { ...toStderr, cwd });
  }
}

function build() {
  const sources = ['src', 'scripts'].flatMap((top) =>
    readdirSync(top, { recursive: true }).map((path) => join(top, path)),
  );
  if (isOlder('dist/types/index.d.ts', [...sources, 'package-lock.json'])) {
    execFileSync(process.execPath, ['scripts/build.js'], toStderr);
  }
}

/** Debian's packages, each with the program that it brings. */
const TEST_PACKAGES = {
  'chromium-headless-shell': 'chromium-headless-shell',
  chromium: 'chromium',
  'firefox-esr': 'firefox-esr',
  'redis-server': 'redis-server',
  xdotool: 'xdotool',
  xvfb: 'Xvfb',
};

function missingPackages() {
  if (forTests) return Object.keys(TEST_PACKAGES).filter((name) => !isOnPath(TEST_PACKAGES[name]));
  const browsers = ['chrome-headless-shell', 'chromium-headless-shell', 'chromium', 'google-chrome', 'microsoft-edge'];
  return process.env.LOOP_AUDIT_BROWSER || browsers.some(isOnPath) ? [] : ['chromium-headless-shell', 'chromium'];
}

/** Without root and apt, the CLI finds or downloads a browser when it first needs one. */
function installPackages(names) {
  if (names.length === 0) return;
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) {
    if (forTests)
      console.error(`Some tests need ${names.join(', ')}. On Debian: sudo apt-get install ${names.join(' ')}`);
    return;
  }
  const options = { ...toStderr, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  try {
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...names], options);
  } catch {
    console.error(`apt could not install ${names.join(', ')}; going on without.`);
  }
}

installDependencies('.', '--include=dev');
if (forTests) installDependencies('fixtures/projects', '--include=dev --ignore-scripts');
build();
installPackages(missingPackages());
