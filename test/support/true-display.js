import puppeteer from 'puppeteer-core';
import { findBrowser } from '../../src/browser/find-browser.ts';

/**
 * Opens a page with nothing emulated, in a browser that draws a frame when told to. Each frame is given its time, so
 * the stamps are those of a display at `rateHz` on a machine of any speed.
 */
export async function onTrueDisplay(url, rateHz, script, use) {
  const browser = await puppeteer.launch({
    executablePath: await findBrowser('chromium-headless-shell'),
    headless: 'shell',
    args: ['--no-sandbox', '--enable-begin-frame-control', '--run-all-compositor-stages-before-draw'],
  });
  try {
    const root = await browser.target().createCDPSession();
    const { targetId } = await root.send('Target.createTarget', { url: 'about:blank', enableBeginFrameControl: true });
    const tab = await root
      .connection()
      .createSession((await root.send('Target.getTargetInfo', { targetId })).targetInfo);
    await tab.send('Page.enable');
    await tab.send('Page.addScriptToEvaluateOnNewDocument', { source: `(${script})()` });
    const loaded = new Promise((resolve) => tab.once('Page.loadEventFired', resolve));
    await tab.send('Page.navigate', { url });
    await loaded;

    const interval = 1000 / rateHz;
    // Chromium drops a stamp that lies in its past, so the frames are dated an hour ahead.
    let frameTimeTicks = Number(process.hrtime.bigint()) / 1e6 + 3_600_000;
    return await use({
      async show(durationMs) {
        for (let frame = 0; frame < durationMs / interval; frame++) {
          frameTimeTicks += interval;
          await tab.send('HeadlessExperimental.beginFrame', { frameTimeTicks, interval, noDisplayUpdates: false });
        }
      },
      read: async (expression) =>
        (await tab.send('Runtime.evaluate', { expression, returnByValue: true })).result.value,
    });
  } finally {
    await browser.close();
  }
}
