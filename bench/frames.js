// Frames a second while every frame's positions are recorded. All three drive the same browser with the same switches.
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';

const WARM_UP_MS = 500;

/** The peers know nothing of entities, so the page copies the game's own positions in each frame. */
function recordPositions() {
  window.recorded = [];
  requestAnimationFrame(function frame() {
    if (window.balls) window.recorded.push(Float32Array.from(window.balls.flatMap(({ x, y }) => [x, y])));
    requestAnimationFrame(frame);
  });
}

const PEERS = {
  timeweb: {
    install: (page) => page.addInitScript({ path: createRequire(import.meta.url).resolve('timeweb/dist/timeweb.js') }),
    advance: (page, durationMs) =>
      page.evaluate(async (ms) => {
        for (const endMs = performance.now() + ms; performance.now() < endMs; )
          await window.timeweb.goTo(performance.now() + 1000 / 60);
      }, durationMs),
  },
  'Playwright clock': {
    async install(page) {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(1000);
    },
    advance: (page, durationMs) => page.clock.runFor(durationMs),
  },
};

export const PEER_NAMES = Object.keys(PEERS);

export async function peerFramesPerSecond(name, url, playMs, { findBrowser, SWITCHES }) {
  const { install, advance } = PEERS[name];
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    args: SWITCHES.filter((each) => !each.startsWith('--remote-debugging')),
  });
  try {
    const page = await browser.newPage();
    await install(page);
    await page.goto(url);
    await page.evaluate(recordPositions);
    const count = () => page.evaluate(() => window.recorded.length);
    while ((await count()) === 0) await advance(page, WARM_UP_MS);
    const [before, beganMs] = [await count(), performance.now()];
    await advance(page, playMs);
    // Work that is still queued for the GPU process belongs to these frames.
    await page.evaluate(() => window.game?.renderer.gl.readPixels(0, 0, 1, 1, 0x1908, 0x1401, new Uint8Array(4)));
    return ((await count()) - before) / ((performance.now() - beganMs) / 1000);
  } finally {
    await browser.close();
  }
}

/** Also returns the renderer's heap at the end. Long play is sent to Node in `takes`, since one holds a limited number of points. */
export async function ownFrames(url, playMs, { launchHost, openNetwork, Tabs, DEFAULT_SETTINGS }, takes = 1) {
  const settings = { ...DEFAULT_SETTINGS, localOnly: true };
  const host = await launchHost({ sandbox: 'preferred' });
  const network = await openNetwork({ url }, settings);
  const tabs = new Tabs(host.browser, network, settings, url);
  try {
    return await tabs.lend({}, async (session) => {
      await session.advance(WARM_UP_MS);
      const beganMs = performance.now();
      let heapBytes;
      let frames = 0;
      for (let take = 0; take < takes; take++) {
        const { drawsMs, tracks } = await session.watch(async () => {
          await session.advance(playMs / takes);
          heapBytes = (await session.cdp.send('Runtime.getHeapUsage')).totalSize;
        });
        if (tracks.length === 0) throw new Error(`Nothing was recorded on ${url}`);
        frames += drawsMs.length;
      }
      const wallMs = performance.now() - beganMs;
      return { perSecond: frames / (wallMs / 1000), wallMs, heapBytes };
    });
  } finally {
    tabs.close();
    await network.close();
    await host.close();
  }
}
