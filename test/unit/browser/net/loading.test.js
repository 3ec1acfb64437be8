import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createLoading } from '../../../../src/browser/net/loading.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const request = (type, url = 'http://game.test/a?1') => ({ type, url, outcome: 'pending', bytes: 0 });

/** Fake time until the load is idle. `meanwhile` runs every 50 ms of it. */
async function waitMs(loading, meanwhile = () => {}) {
  let isIdle = false;
  loading.idle().then(() => {
    isIdle = true;
  });
  let elapsedMs = 0;
  for (await vi.advanceTimersByTimeAsync(0); !isIdle; elapsedMs += 50) {
    meanwhile(elapsedMs);
    await vi.advanceTimersByTimeAsync(50);
  }
  return elapsedMs;
}

test('a long poll is waited for once, and a replayed call always', async () => {
  const loading = createLoading(new Set());
  expect(await waitMs(loading)).toBe(0);
  loading.begin('1', request('XHR'), 'page');
  expect(await waitMs(loading)).toBe(3000);
  loading.begin('2', request('XHR', 'http://game.test/a?2'), 'page');
  expect(await waitMs(loading)).toBe(100);
  const replayed = request('XHR');
  loading.begin('3', replayed, 'page');
  loading.expect('3', replayed, 'finite');
  expect(await waitMs(loading, (atMs) => atMs === 950 && loading.end('3'))).toBe(1000);
});

test('a stream that keeps talking is let go, and a file that keeps coming is waited for', async () => {
  for (const [type, expectedMs] of Object.entries({ Fetch: 100, Script: 30_000 })) {
    const loading = createLoading(new Set());
    const record = { ...request(type), status: 200, bytes: 1 };
    loading.begin('1', record, 'page');
    loading.expect('1', record, 'endless');
    expect(await waitMs(loading, () => loading.progress('1'))).toBe(expectedMs);
  }
});

test('a file that never came is given up for later loads', async () => {
  const unanswered = new Set();
  const loading = createLoading(unanswered);
  loading.begin('1', request('Image'), 'page');
  expect(await waitMs(loading)).toBe(15_000);
  expect(createLoading(unanswered).isLostFile(request('Image'))).toBe(true);
});

test("a worker's script whose end is never told costs little, and is not given up", async () => {
  const loading = createLoading(new Set());
  loading.begin('1', request('Script'), '');
  expect(await waitMs(loading)).toBe(500);
  expect(loading.isLostFile(request('Script'))).toBe(false);
});
