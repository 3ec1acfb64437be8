import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { record } from '../../../src/run/record/record.ts';
import { project } from '../../support/project.js';
import { zipOf } from '../../support/zip.js';

// No browser starts and no name server is asked, so nothing is sent to these addresses.
vi.mock('node:dns/promises', () => ({
  lookup: async (name) => [{ address: name === 'office.test' ? '10.0.0.1' : '8.8.8.8', family: 4 }],
}));
vi.mock('../../../src/browser/launch.ts', () => ({
  browserFor: async () => 'chromium',
  launchHost: ({ sandbox }) => Promise.reject(new Error(sandbox)),
}));
// These import scripts for the page, which only the build turns into text.
vi.mock('../../../src/browser/net/sdk-stand-ins.ts', () => ({ sdkStandIn() {} }));
vi.mock('../../../src/browser/tabs.ts', () => ({}));
vi.mock('../../../src/run/record/checks.ts', () => ({}));
vi.mock('../../../src/run/record/gather-context.ts', () => ({}));

const sandboxOf = async (target, options = {}) => (await record(target, DEFAULT_SETTINGS, [], options)).error;

test("a stranger's code needs the sandbox, and the user's own does not", async () => {
  const folder = await project({ 'index.html': '', 'game.zip': await zipOf({ 'index.html': '' }) });
  const zip = join(folder, 'game.zip');
  const strangers = [sandboxOf(zip), sandboxOf('https://game.test/'), sandboxOf(folder, { listed: true })];
  expect(await Promise.all(strangers)).toEqual(strangers.map(() => 'required'));
  const own = [folder, join(folder, 'index.html'), 'localhost:5173', 'http://office.test/'];
  expect(await Promise.all(own.map((target) => sandboxOf(target)))).toEqual(own.map(() => 'preferred'));
  expect(await sandboxOf(zip, { sandbox: 'off' })).toBe('off');
});
