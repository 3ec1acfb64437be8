import { createWriteStream, existsSync } from 'node:fs';
import { chmod, mkdir, rename, rm } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { homedir } from 'node:os';
import { dirname, join, posix, relative } from 'node:path';
import { finished } from 'node:stream/promises';
import {
  Browser,
  BrowserPlatform,
  Cache,
  detectBrowserPlatform,
  getDownloadUrl,
  makeProgressCallback,
} from '@puppeteer/browsers';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import { AuditError, messageOf } from '../model/errors.ts';
import { makeScratch } from '../target/scratch.ts';
import { unzip } from '../target/unzip.ts';

export interface DownloadOptions {
  cacheDir?: string;
  platform?: BrowserPlatform;
  baseUrl?: string;
  silenceLimitMs?: number;
}

const browser = Browser.CHROMEHEADLESSSHELL;
const buildId = PUPPETEER_REVISIONS['chrome-headless-shell'];
const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

async function fetchFile(url: URL, path: string, silenceLimitMs: number): Promise<void> {
  const proxy = getProxyForUrl(url.href);
  const agent = proxy ? new HttpsProxyAgent(proxy) : undefined;
  const request = (url.protocol === 'https:' ? https : http).get(url, { agent, timeout: silenceLimitMs });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error(`${url.host} did not answer`)));
  });
  if (response.statusCode !== 200) {
    response.destroy();
    throw new Error(`${url.host} answered HTTP ${response.statusCode}`);
  }
  const showProgress = makeProgressCallback(browser, buildId);
  const totalBytes = Number(response.headers['content-length']) || Infinity;
  const file = createWriteStream(path);
  response.on('data', () => showProgress(file.bytesWritten, totalBytes));
  response.on('error', (error) => file.destroy(new Error(`the download was cut short: ${error.message}`)));
  await finished(response.pipe(file));
}

/** Puppeteer's own installer unpacks in place, with a library that never ends on Node 24.16 and 26. */
async function install({
  cacheDir = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'loop-audit'),
  platform = detectBrowserPlatform(),
  baseUrl,
  silenceLimitMs = 60_000,
}: DownloadOptions): Promise<string> {
  if (!platform || platform === BrowserPlatform.LINUX_ARM) {
    throw new Error(`there is no build for ${process.platform} on ${process.arch}`);
  }
  const cache = new Cache(cacheDir);
  const url = getDownloadUrl(browser, platform, buildId, baseUrl);
  const folder = cache.installationDir(browser, platform, buildId);
  const executable = cache.computeExecutablePath({ browser, platform, buildId });
  // Version 0.1.0 left its archive there when it did not finish, and the program may then be cut short.
  const leftover = join(dirname(folder), `${buildId}-${posix.basename(url.pathname)}`);
  if (existsSync(executable) && !existsSync(leftover)) return executable;

  process.stderr.write(`No browser is installed. Downloading ${browser} ${buildId}, once, into ${cacheDir}\n`);
  for (const path of [folder, leftover]) await rm(path, { recursive: true, force: true });
  await mkdir(dirname(folder), { recursive: true });
  const scratch = await makeScratch(cacheDir);
  try {
    const [archive, unpacked] = [join(scratch.path, 'browser.zip'), join(scratch.path, 'browser')];
    await fetchFile(url, archive, silenceLimitMs);
    await unzip(archive, unpacked).catch(() => Promise.reject(new Error(`the file from ${url.host} did not unpack`)));
    await chmod(join(unpacked, relative(folder, executable)), 0o755);
    // The folder appears whole or not at all. Another run may have been first.
    await rename(unpacked, folder).catch((error) => existsSync(executable) || Promise.reject(error));
  } finally {
    await scratch.remove();
  }
  return executable;
}

/** The path of chrome-headless-shell in the user's cache, after downloading it if need be. */
export async function downloadBrowser(options: DownloadOptions = {}): Promise<string> {
  try {
    return await install(options);
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ');
    const command = INSTALL_COMMANDS[process.platform] ?? 'sudo apt-get install chromium';
    throw new AuditError('browser', `No browser is installed and none could be downloaded (${cause}). Run: ${command}`);
  }
}
