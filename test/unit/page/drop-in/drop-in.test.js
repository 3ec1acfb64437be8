import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { fakeDisplay } from '../../../support/fake-display.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Runs one part of the script in a fake page, whose real clock is `page.nowMs`. */
async function load(part) {
  const page = { ...fakeDisplay(), nowMs: 0 };
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('performance', { now: () => page.nowMs });
  vi.stubGlobal('Event', class extends Event {});
  vi.resetModules();
  await import(`../../../../src/page/drop-in/${part}.ts`);
  return page;
}

function startLoop() {
  const stampsMs = [];
  const frame = (stampMs) => {
    stampsMs.push(stampMs);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return stampsMs;
}

test('pace gives 60 frames a second on any faster display, and every frame on any other', async () => {
  const property = fc.asyncProperty(fc.oneof(fc.constant(60), fc.integer({ min: 20, max: 500 })), async (rateHz) => {
    const page = await load('pace');
    const stampsMs = startLoop();
    for (let frame = 0; frame < rateHz * 5; frame++) page.frame(Math.round(1234.5 + (frame * 1000) / rateHz));
    expect(Math.abs(stampsMs.length - Math.min(rateHz, 60) * 5)).toBeLessThanOrEqual(rateHz > 60 ? 1 : 0);
  });
  await fc.assert(property, { seed: 144, numRuns: 40 });
});

test('pace keeps two loops in step, and cancels a request that has waited out a frame', async () => {
  const page = await load('pace');
  const loops = [startLoop(), startLoop()];
  const cancelled = vi.fn();
  page.frame(100);
  const id = requestAnimationFrame(cancelled);
  page.frame(108);
  cancelAnimationFrame(id);
  page.frame(117);
  expect(loops).toEqual([
    [100, 117],
    [100, 117],
  ]);
  expect(cancelled).not.toHaveBeenCalled();
});

test('bound-gap cuts a hitch to 100 ms, also when the next stamp is from before it', async () => {
  const page = await load('bound-gap');
  const stampsMs = startLoop();
  for (const [nowMs, stampMs] of [
    [16, 16],
    [5016, 32],
    [5032, 5032],
  ]) {
    page.nowMs = nowMs;
    page.frame(stampMs);
  }
  expect(stampsMs).toEqual([16, 16, 132]);
  expect(performance.now()).toBe(132);
});

test('hold-timers runs nothing while hidden, and then each timeout that was not cleared', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  for (const name of ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'])
    vi.stubGlobal(name, globalThis[name]);
  const page = await load('hold-timers');
  const ran = vi.fn();
  setInterval(ran, 1000, 'beat');
  setTimeout(ran, 500, 'kept');
  const id = setTimeout(ran, 500, 'cleared');
  page.hide();
  vi.advanceTimersByTime(30_000);
  clearTimeout(id);
  page.show();
  vi.advanceTimersByTime(1000);
  expect(ran.mock.calls).toEqual([['kept'], ['beat']]);
  vi.unstubAllGlobals();
});
