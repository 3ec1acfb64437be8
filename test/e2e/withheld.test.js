import { expect, test } from 'vitest';
import { audit, cli } from '../support/cli.js';
import { fixtureSite, json } from '../support/fixture-site.js';
import { project } from '../support/project.js';
import { site } from '../support/site.js';

const PER_FRAME = { verdict: 'fail', findings: [{ kind: 'per-frame' }] };
const LEVEL = json({ enemies: [60, 160, 260].map((y) => ({ x: y, y, speed: 120 })) });
const PLAY = ['--start', 'click button', '--rates', '60,144'];

/** As `audit`, but without `--local-only`. These pages name no host but the test's own. */
async function auditOpenly(...args) {
  const { code, stdout } = await cli([...args, '--json', '--format', 'json'], { cwd: await project() });
  return { code, ...JSON.parse(stdout).audits[0] };
}

test('a level that was answered here leaves the result open, and no error is blamed on the game', async () => {
  const { url, seen } = await fixtureSite({ '/level': LEVEL });
  const { code, audits } = await audit(`${url}/network/level-sound.html`, ...PLAY, '--only', 'refresh-rate,errors');
  const open = {
    verdict: 'inconclusive',
    summary: expect.stringMatching(/POST http.*\/level.*--allow-writes/),
    findings: [],
  };
  expect({ code, ...audits }).toMatchObject({ code: 3, 'refresh-rate': open, errors: open });
  expect(seen).not.toContain('POST /level');
});

test('with --allow-writes the level comes, and its fault is found', async () => {
  const { url } = await fixtureSite({ '/level': LEVEL });
  const { audits } = await audit(`${url}/network/level.html`, ...PLAY, '--only', 'refresh-rate', '--allow-writes');
  expect(audits['refresh-rate']).toMatchObject(PER_FRAME);
});

test('a dev server reaches its API on another port, unless --local-only', async () => {
  const [game, api] = await Promise.all([fixtureSite(), site({ '/level': LEVEL })]);
  const args = [`${game.url}/network/level.html?get&api=${api.url}`, ...PLAY, '--only'];
  expect(await auditOpenly(...args, 'errors', '--local-only')).toMatchObject({
    code: 3,
    summary: `Play needs GET ${api.url}/level, but --local-only blocks ${new URL(api.url).host}.`,
  });
  expect(api.connections).toBe(0);
  expect(await auditOpenly(...args, 'refresh-rate')).toMatchObject({ code: 1, ...PER_FRAME });
});

test('analytics, a widget, a receipt and a list of players are not needed, and their errors are not blamed', async () => {
  const { url } = await fixtureSite();
  const { audits } = await audit(`${url}/network/side-services-sound.html`, '--start', 'wait 100', '--only', 'errors');
  expect(audits.errors).toMatchObject({ verdict: 'pass', metrics: { blockedRequests: 3 } });
});

test('a page that reloads every third frame is not measured, and one that reloads at game over is', async () => {
  const { url } = await fixtureSite();
  const run = (page) =>
    audit(`${url}/network/${page}.html`, '--start', 'wait 10', '--only', 'errors', '--timeout', '60s');
  const { code, result } = await run('reloads');
  expect([code, result.error]).toEqual([3, expect.stringContaining('reloads again and again')]);
  expect((await run('reloads-sound')).audits.errors.verdict).toBe('pass');
});

test('a game that cannot start without a blocked library names it, and is not blamed', async () => {
  const { url } = await site({
    '/': '<script src="https://cdn.example/engine.js"></script><script>engine.start()</script>',
  });
  const { code, audits } = await audit(url, '--only', 'errors');
  const summary = expect.stringContaining('GET https://cdn.example/engine.js, but --local-only blocks cdn.example');
  expect([code, audits.errors]).toMatchObject([3, { verdict: 'inconclusive', summary, findings: [] }]);
});
