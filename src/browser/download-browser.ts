import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Browser, getInstalledBrowsers, install, makeProgressCallback } from '@puppeteer/browsers';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import { AuditError, messageOf } from '../model/errors.ts';

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

/** The path of chrome-headless-shell in the user's cache, after downloading it if need be. */
export async function downloadBrowser(): Promise<string> {
  const browser = Browser.CHROMEHEADLESSSHELL;
  const buildId = PUPPETEER_REVISIONS['chrome-headless-shell'];
  const cacheDir = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'loop-audit');
  const cached = (await getInstalledBrowsers({ cacheDir })).find((entry) => existsSync(entry.executablePath));
  if (cached) return cached.executablePath;
  try {
    if (process.platform === 'linux' && process.arch !== 'x64') throw new Error(`no build for ${process.arch} Linux`);
    const downloadProgressCallback = makeProgressCallback(browser, buildId);
    return (await install({ browser, buildId, cacheDir, downloadProgressCallback })).executablePath;
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ');
    const command = INSTALL_COMMANDS[process.platform] ?? 'sudo apt-get install chromium';
    throw new AuditError('browser', `No browser is installed and none could be downloaded (${cause}). Run: ${command}`);
  }
}
