import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { AuditError } from '../model/errors.ts';

/** The headless shell comes first: it starts and opens tabs several times faster than a full browser. */
const SHELLS = ['chrome-headless-shell', 'chromium-headless-shell'];
const FULL_BROWSERS = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

export const isHeadlessShell = (path: string): boolean => /headless.shell/.test(path);

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const onPath = (name: string): string[] =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => (folder ? [join(folder, name)] : []));

function installedApps(): string[] {
  const { PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  return [
    ...['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      MAC_APPS.map((app) => join(folder, `${app}.app/Contents/MacOS`, app)),
    ),
    ...WINDOWS_APPS.flatMap((app) =>
      [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].flatMap((folder) => (folder ? [join(folder, app)] : [])),
    ),
  ];
}

const firstInstalled = (names: string[]): string | undefined =>
  [...names.flatMap(onPath), ...installedApps()].find(isProgram);

/** The browser that the user named, else an installed one, else one that is downloaded once. */
export async function findBrowser(named = process.env.LOOP_AUDIT_BROWSER): Promise<string> {
  if (named) {
    const path = [resolve(named), ...onPath(named)].find(isProgram);
    if (path) return path;
    throw new AuditError('browser', `There is no browser at ${named}. Check --browser and LOOP_AUDIT_BROWSER.`);
  }
  return firstInstalled([...SHELLS, ...FULL_BROWSERS]) ?? (await import('./download-browser.ts')).downloadBrowser();
}

/** A browser that can open a window, which the headless shell cannot. */
export async function findFullBrowser(named = process.env.LOOP_AUDIT_BROWSER): Promise<string> {
  const path = named ? await findBrowser(named) : firstInstalled(FULL_BROWSERS);
  if (path && !isHeadlessShell(path)) return path;
  throw new AuditError('browser', 'A window needs Chrome, Chromium or Edge. Install one, or pass it with --browser.');
}
