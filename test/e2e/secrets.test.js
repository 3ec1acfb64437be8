import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { gamePage, site } from '../support/site.js';

const QUERY = '?level=forest&access_token=hush-token%2F1&X-Amz-Signature=hush0signature#id_token=hush-fragment';
const ALL = ['--local-only', '--format', 'html,json,junit,sarif,markdown'];

/** It repeats its address in an error, in a stack and in a request. */
const TALKATIVE =
  gamePage(`<div id="hero" style="position: absolute; left: 200px; padding: 20px; background: red"></div><script>
  onkeydown = ({ code }) => code === 'ArrowRight' && (hero.style.left = hero.offsetLeft + 40 + 'px');
  const token = new URLSearchParams(location.search).get('access_token');
  new Image().src = 'avatars/' + encodeURIComponent(token) + '.png' + location.search;
  setTimeout(() => { throw new Error('No profile for ' + token + ' at ' + location.href); }, 300);
</script>`);

async function signedTarget(page = TALKATIVE) {
  const server = await site({ '/': page, '/play.html': gamePage('<a href="javascript:history.back()">Back</a>') });
  return { server, target: `${server.url.replace('//', '//ann:hush-password@')}/${QUERY}` };
}

/** The names and the texts that hold a secret, among a command's output and the files in its folder. */
function leaksOf({ stdout, stderr }, folder, inputs = []) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !inputs.includes(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path, path + (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))]);
  const texts = [['stdout', stdout], ['stderr', stderr], ...files];
  return texts.flatMap(([name, text]) => text.match(/.{0,30}hush[-0].{0,20}/)?.map((part) => `${name}: ${part}`) ?? []);
}

test("a target's secrets reach the game, and no report, baseline or saved run", async () => {
  const [{ server, target }, cwd] = [await signedTarget(), await project()];
  const args = ['--only', 'errors,weight', '--baseline', 'baseline.json', ...ALL];
  const run = await cli([target, ...args, '--update-baseline'], { cwd });
  expect(server.seen).toContain(`GET /${QUERY.split('#')[0]}`);
  expect(leaksOf(run, cwd)).toEqual([]);

  const [folder] = readdirSync(join(cwd, 'reports'));
  const again = await cli(['report', join('reports', folder), '--baseline', 'baseline.json', '--json'], { cwd });
  const result = JSON.parse(again.stdout);
  expect(result.target).toBe(
    `${server.url}/?level=forest&access_token=[redacted]&X-Amz-Signature=[redacted]#id_token=[redacted]`,
  );
  const { findings } = result.audits.find(({ id }) => id === 'errors');
  expect(findings.map(({ accepted }) => !!accepted)).toEqual([true, true]);
  expect(findings[0]).toMatchObject({
    message: expect.stringContaining('No profile for [redacted] at'),
    source: { line: expect.any(Number) },
    reproduce: expect.stringContaining('level=forest'),
  });
});

test('nor any file of a batch, its state and its rejection notes included', async () => {
  const { server, target } = await signedTarget();
  const rows = [`${target},${target}`, `missing${QUERY},`, `${server.url}/gone;jsessionid=hush-session,`];
  const cwd = await project({ 'games.csv': ['url,name', ...rows].join('\n') });
  const args = ['--only', 'errors', '--level', 'errors=fail', '--no-sandbox', '--out', 'out', ...ALL];
  const run = await cli(['batch', 'games.csv', ...args], { cwd });
  expect(readdirSync(join(cwd, 'out'), { recursive: true }).join()).toContain('note.txt');
  expect(leaksOf(run, cwd, ['games.csv'])).toEqual([]);
});

test("nor the names and steps of a hub's games, nor the file that init writes", async () => {
  const links = `<body><script>
    for (const game of ['snake', 'rocks']) {
      const token = new URLSearchParams(location.search).get('access_token');
      document.write('<a href="play.html?game=' + game + '&token=' + token + '">Play</a> ');
    }
  </script>`;
  const [{ target }, cwd] = [await signedTarget(links), await project()];
  const run = await cli(['init', target, '--all-games', '--local-only'], { cwd });
  expect(leaksOf(run, cwd)).toEqual([]);
  expect(run.stdout).toContain('snake, rocks');
  expect(readFileSync(join(cwd, 'loop-audit.config.js'), 'utf8')).not.toMatch(/mount:.*redacted/);
});

test.each([
  ['a mistyped scheme', [`htps://a.test/${QUERY}`]],
  ['a login with no scheme', ['ann:hush-password@a.test/game']],
  ['a password with a slash', ['https://ann:x/hush-password@localhost/game']],
  ['a missing folder', [`missing${QUERY}`, '--json']],
  ['a wrong option', [`https://a.test/${QUERY}`, '--cycles', 'x', '--json']],
  ['a saved run that is a URL', ['report', `https://a.test/${QUERY}`]],
])('nor the error for %s', async (_name, args) => {
  const cwd = await project();
  const run = await cli(args, { cwd });
  expect(run.code).toBeGreaterThan(1);
  expect(leaksOf(run, cwd)).toEqual([]);
});
