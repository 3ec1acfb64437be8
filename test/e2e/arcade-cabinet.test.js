import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serveArcade } from '../../fixtures/arcade/serve.js';
import { launchHost } from '../../src/browser/launch.ts';

const [arcade, host] = await Promise.all([serveArcade(), launchHost({ sandbox: 'off' })]);
afterAll(() => Promise.all([arcade.close(), host.close()]));

async function open(path, ready) {
  const context = await host.browser.createBrowserContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(arcade.url + path);
  await page.waitForSelector(ready);
  return page;
}

const playing = (page) => page.waitForSelector('.panel', { hidden: true });
const textOf = (page, selector) =>
  page
    .locator(selector)
    .map((element) => element.textContent)
    .wait();

test('after initials and Enter the keys steer, the panel has the score, and the initials are kept', async () => {
  const page = await open('games/flap', '.panel');
  await page.$eval('input', (input) => input.select());
  await page.type('input', 'ann');
  await page.keyboard.press('Enter');
  await playing(page);
  // The game cancels each key that it takes.
  await page.evaluate(() => addEventListener('keydown', (event) => (globalThis.taken = event.defaultPrevented)));
  await page.keyboard.press('Space');
  expect(await page.evaluate(() => globalThis.taken)).toBe(true);

  const [, score] = /^ANN (\d+)/.exec(await textOf(page, 'aside li'));
  expect(await textOf(page, '.panel strong')).toBe(`Score: ${score}`);
  await page.goto(`${arcade.url}games/snake`);
  expect(
    await page
      .locator('input')
      .map(({ value }) => value)
      .wait(),
  ).toBe('ann');
});

test('Space presses a focused Play', async () => {
  const page = await open('games/brick-breaker', '.panel');
  await page.focus('.panel button');
  await page.keyboard.press('Space');
  expect(await playing(page)).toBe(null);
});

test('a game whose script does not load says so, Back leads to the hub, and Try again loads it', async () => {
  const page = await open('', '.games');
  const session = await page.createCDPSession();
  await session.send('Network.enable');
  await session.send('Network.setBlockedURLs', { urls: ['*/assets/snake-*'] });
  await page.click('a[href="/games/snake"]');
  expect(await textOf(page, '[role=alert]')).toContain('did not load');
  await page.evaluate(() => history.back());
  await page.locator('a[href="/games/snake"]').click();
  await page.waitForSelector('[role=alert]');
  await session.send('Network.setBlockedURLs', { urls: [] });
  await page.click('[role=alert] button');
  expect(await textOf(page, '.panel h2')).toBe('Snake');
});
