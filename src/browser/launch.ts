import { setTimeout } from 'node:timers/promises';
import { AuditError, hasCode, messageOf } from '../model/errors.ts';
import { spawnBrowser } from './browser-process.ts';
import { findBrowser, findFullBrowser, isHeadlessShell } from './find-browser.ts';
import type { Host, HostOptions } from './host.ts';
import { SWITCHES } from './switches.ts';

const START_LIMIT_MS = 60_000;
/** Chromium's own limit on floods of navigations keeps the browser responsive. A first tab would cost a process. */
const UNWANTED_DEFAULTS = ['--disable-ipc-flooding-protection', '--disable-popup-blocking', 'about:blank'];
/**
 * A window gets what a headless browser has by default: no scrollbar to change the layout, and no bar about switches.
 * An audit draws in software and opens no first window. A person needs the speed, and the panel.
 */
const WINDOWS = {
  audit: { added: ['--hide-scrollbars', '--test-type', '--mute-audio'], removed: /^--enable-automation/ },
  play: {
    added: ['--hide-scrollbars', '--test-type'],
    removed: /^--(enable-automation|use-angle|disable-accelerated-2d|disable-gpu-compositing|no-startup-window)/,
  },
};
const UNSANDBOXED = "The browser's sandbox cannot start on this machine, so the game ran without it.";

function causeIn(log: string): string {
  const lines = log.trim().split('\n');
  const line = lines.find((line) => /FATAL|error while loading/.test(line)) ?? lines.at(-1);
  return line?.replace(/^\[.*?\]\s*/, '').slice(0, 200) || 'it exited at once';
}

async function start(
  path: string,
  { args: extraArgs = [], window, signal }: HostOptions,
  sandboxed: boolean,
): Promise<Host> {
  signal?.throwIfAborted();
  const { connect, defaultArgs } = await import('puppeteer-core');
  const { added = [], removed } = window ? WINDOWS[window] : {};
  const args = defaultArgs({
    headless: !window && (isHeadlessShell(path) ? 'shell' : true),
    args: [...SWITCHES, ...added, ...extraArgs, ...(sandboxed ? [] : ['--no-sandbox'])],
  }).filter((arg) => !UNWANTED_DEFAULTS.includes(arg) && !removed?.test(arg));
  const { transport, ended, stop } = await spawnBrowser(path, args, sandboxed && process.getuid?.() === 0);
  try {
    const browser = await Promise.race([
      // The game's own time limit bounds every call, so Puppeteer's is off.
      connect({ transport, defaultViewport: null, networkEnabled: false, protocolTimeout: 0 }).catch(() => ended),
      ended,
      setTimeout(START_LIMIT_MS, 'it did not answer', { ref: false, signal }),
    ]);
    if (typeof browser === 'string') throw new Error(causeIn(browser));
    return { browser, notes: [], close: stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export const browserFor = ({ browserPath, window }: Partial<HostOptions>): Promise<string> =>
  window ? findFullBrowser(browserPath) : findBrowser(browserPath);

export async function launchHost(options: HostOptions): Promise<Host> {
  const { sandbox, signal } = options;
  const path = await browserFor(options);
  if (sandbox !== 'off') {
    const sandboxed = await start(path, options, true).catch(() => undefined);
    if (sandboxed) return sandboxed;
  }
  const host = await start(path, options, false).catch((error) => {
    if (hasCode(signal?.reason, 'timeout')) {
      const advice = 'Raise --timeout, or pass another browser with --browser.';
      throw new AuditError('timeout', `${path} did not start within the time limit. ${advice}`);
    }
    signal?.throwIfAborted();
    if (error instanceof AuditError) throw error;
    throw new AuditError('browser', `${path} did not start (${messageOf(error)}). Pass another one with --browser.`);
  });
  if (sandbox === 'off') return host;
  if (sandbox === 'preferred') return { ...host, notes: [UNSANDBOXED] };
  await host.close();
  throw new AuditError(
    'browser',
    "The browser's sandbox cannot start on this machine. Allow user namespaces, or pass --no-sandbox if you trust the game's code.",
  );
}
