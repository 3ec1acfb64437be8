import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { record } from '../../../src/run/record/record.ts';

const closeTarget = vi.hoisted(() => vi.fn());
vi.mock('../../../src/target/open-target.ts', () => ({ openTarget: async (url) => ({ url, close: closeTarget }) }));
vi.mock('../../../src/browser/open-network.ts', () => ({
  openNetwork: async () => ({ close: () => Promise.reject(new Error('stuck')) }),
}));
// The scenarios import the page's runtime, which only the build turns into text.
vi.mock('../../../src/gather/index.ts', () => ({ GATHERERS: {} }));
vi.mock('../../../src/run/record/checks.ts', () => ({}));
vi.mock('../../../src/browser/tabs.ts', () => ({
  Tabs: class {
    tally = { simulatedMs: 0, frames: 0 };
    close() {}
  },
}));

test('a clean-up that throws costs neither the others nor the recordings', async () => {
  const host = { browser: { on() {}, off() {} }, notes: [] };
  const known = { hub: { games: [] } };
  const trace = await record('http://localhost/', DEFAULT_SETTINGS, ['hub'], { host, known });
  expect(trace).toMatchObject({ recordings: known, notes: [expect.stringContaining('stuck')] });
  expect(closeTarget).toHaveBeenCalledOnce();
});
