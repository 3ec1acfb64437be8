import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BIN } from './cli.js';

/** A screen of its own, with a mouse and a keyboard that work from outside the browser. */
export async function desktop() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  const children = [server];
  const xdotool = async (...words) => (await promisify(execFile)('xdotool', words.map(String), { env })).stdout;

  /** Waits for a window of that title. A search fails while there is none, and also if one closes meanwhile. */
  async function windowOf(title) {
    while (!server.killed) {
      const found = await xdotool('search', '--onlyvisible', '--name', title).catch(() => setTimeout(200));
      if (found) return found.split('\n')[0];
    }
    throw new Error(`No window is titled ${title}.`);
  }

  async function boxOf(title) {
    const id = await windowOf(title);
    const [, x, y, width, height] = (await xdotool('getwindowgeometry', '--shell', id)).match(/(?<==)\d+/g).map(Number);
    return { id, x, y, width, height };
  }

  /** Starts `loop-audit play`, and resolves once the page of that title is in its window. */
  async function play(title, args, { height = 720, ...options } = {}) {
    const child = spawn(process.execPath, [BIN, 'play', '--local-only', '--json', ...args], { env, ...options });
    children.push(child);
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output)) child[name].on('data', (chunk) => (output[name] += chunk));
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    const game = await Promise.race([boxOf(title), ended.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
    const panel = await boxOf('^loop-audit$');
    await setTimeout(1000);
    return {
      child,
      ended,
      game,
      /** xdotool's words for moving the mouse to a pixel of the page, or of the panel. */
      to: (x, y) => ['mousemove', game.x + x, game.y + game.height - height + y],
      toPanel: (x, y) => ['mousemove', panel.x + x, panel.y + (y < 0 ? panel.height + y : y)],
    };
  }

  return {
    env,
    xdotool,
    windowOf,
    play,
    close: () => children.map((child) => child.kill(child === server ? 'SIGTERM' : 'SIGKILL')),
  };
}
