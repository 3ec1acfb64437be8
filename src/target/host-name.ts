import { readFile } from 'node:fs/promises';

const YANDEX_SDK = /\bYaGames\b|["'/]sdk\.js\b/;

/**
 * The name that a page is served under. Yandex's Unity plugin takes 127.0.0.1 and localhost for a developer's preview and
 * leaves the SDK out, and with it the game's pause and its ready signal.
 */
export async function hostNameFor(pageFile: string): Promise<string> {
  return YANDEX_SDK.test(await readFile(pageFile, 'latin1').catch(() => '')) ? 'game.localhost' : '127.0.0.1';
}
