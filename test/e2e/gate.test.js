import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { expect, onTestFinished, test } from 'vitest';
import { audit } from '../../dist/index.js';
import { BIN, cli, fixture, ROOT } from '../support/cli.js';
import { jsonProblems, junitProblems, markdownTags, sarifProblems } from '../support/formats.js';
import { freePort, project } from '../support/project.js';

const QUICK = ['--local-only', '--only', 'refresh-rate', '--rates', '60,144'];
const ALL_FORMATS = ['--format', 'html,json,junit,sarif,markdown'];

/** The reports in a folder, each checked against its schema. */
async function validReports(folder) {
  const [html, json, xml, sarif, md] = await Promise.all(
    ['html', 'json', 'xml', 'sarif', 'md'].map((extension) => readFile(join(folder, `report.${extension}`), 'utf8')),
  );
  expect([...jsonProblems(json), ...sarifProblems(sarif), ...(await junitProblems(xml))]).toEqual([]);
  expect(html.length).toBeLessThan(3e6);
  return { html, json, xml, md, sarif: JSON.parse(sarif).runs[0] };
}

test.each([
  ['platformer/per-frame.html', 'fail', 1, '<failure', 'error'],
  ['platformer/fixed.html', 'pass', 0, '<system-out', undefined],
  ['report/still.html', 'inconclusive', 3, '<error', undefined],
])('%s is %s in every format', async (game, verdict, exitCode, junitElement, sarifLevel) => {
  const out = await project();
  const env = { ...process.env, GITHUB_STEP_SUMMARY: join(out, 'summary'), FORCE_COLOR: '1', NO_COLOR: '1' };
  const { code, stdout } = await cli([fixture(game), ...QUICK, ...ALL_FORMATS, '--out', out], {
    env,
  });
  const { html, json, xml, md, sarif } = await validReports(out);
  expect([code, JSON.parse(json).verdict]).toEqual([exitCode, verdict]);
  expect(stdout.trimStart().split(' ')[0]).toBe(verdict.toUpperCase());
  expect(html).toContain(`<title>${verdict}: `);
  expect(xml).toContain(junitElement);
  expect(md).toContain(`loop-audit ${verdict}:`);
  expect([sarif.results[0]?.level, sarif.invocations[0].executionSuccessful]).toEqual([sarifLevel, exitCode !== 3]);
  expect(await readFile(env.GITHUB_STEP_SUMMARY, 'utf8')).toContain(md);

  const withoutBrowser = { env: { ...process.env, LOOP_AUDIT_BROWSER: join(out, 'none') } };
  expect((await cli(['report', out, '--json'], withoutBrowser)).stdout).toBe(json);
  if (verdict === 'fail')
    expect((await cli(['report', out, '--level', 'refresh-rate=warn'], withoutBrowser)).code).toBe(0);
});

test("a game's markup stays text, and its login is in no file", async () => {
  const cwd = await project({ 'loop-audit.config.json': '{ "cookies": { "session": "s3cret-value" } }' });
  const args = [fixture('report/markup.html'), '--local-only', '--only', 'errors', '--start', 'wait 100'];
  const { stdout } = await cli([...args, ...ALL_FORMATS], { cwd });
  const { html, json, xml, md } = await validReports(join(cwd, 'reports/markup'));
  const saved = gunzipSync(await readFile(join(cwd, 'reports/markup/run.json.gz'))).toString();
  expect(json).toContain('session=[redacted]');
  expect(stdout).toContain('<img');
  expect([stdout, html, json, xml, md, saved].join()).not.toContain('s3cret');
  expect([stdout, html, xml, md].join()).not.toContain('\x1b');
  expect(html + xml).not.toContain('<img src=x');
  expect(markdownTags(md).filter((tag) => ['a', 'img', 'script'].includes(tag))).toEqual([]);
});

test('a Vite game goes from init to red at its TypeScript line, through a baseline, to green', async () => {
  const cwd = await project({ 'tsconfig.json': '{}', 'vite.config.js': "export default { cacheDir: '.vite' };" });
  await cp(fixture('report/vite'), cwd, { recursive: true });
  await symlink(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const port = await freePort();
  const run = (...args) => cli(args, { cwd });
  const main = join(cwd, 'src/main.ts');
  const edit = async (change) => writeFile(main, change(await readFile(main, 'utf8')));

  await run('init', `127.0.0.1:${port}`, '--server', `vite --host 127.0.0.1 --port ${port}`, ...QUICK);
  expect(await readdir(cwd)).toContain('loop-audit.config.ts');

  expect((await run(...ALL_FORMATS, '--out', 'out')).code).toBe(1);
  const { artifactLocation, region } = (await validReports(join(cwd, 'out'))).sarif.results[0].locations[0]
    .physicalLocation;
  expect(artifactLocation.uri).toBe('src/main.ts');
  expect((await readFile(main, 'utf8')).split('\n')[region.startLine - 1]).toContain('ship.x +=');

  await edit((text) => `// Every line moves down.\n\n${text}`);
  expect((await run('--baseline', 'out/report.json')).code).toBe(0);

  await edit((text) =>
    text
      .replace('update(): void', 'update(seconds: number): void')
      .replace('direction * 2', 'direction * 120 * seconds')
      .replace(
        'function frame(): void {\n  update();',
        'let lastMs = 0;\nfunction frame(nowMs: number): void {\n  update(Math.min(nowMs - lastMs, 100) / 1000);\n  lastMs = nowMs;',
      ),
  );
  expect((await run()).code).toBe(0);
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});

test("the action's script passes its inputs on as text", async () => {
  const { runs } = load(await readFile(join(ROOT, 'action.yml'), 'utf8'));
  const cwd = await project();
  const inputs = {
    TARGET: fixture('timing/crash.html'),
    START: 'wait 1; type $(touch hit)',
    OUT: 'the reports',
  };
  const ARGS = '--local-only\n\n--only=errors\n--baseline=known.json\n--update-baseline';
  const env = { ...process.env, ...inputs, ARGS, GITHUB_ACTION_PATH: ROOT };
  await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', runs.steps.find(({ name }) => name === 'Audit').run], {
    cwd,
    env,
  });
  expect((await readdir(cwd)).sort()).toEqual(['known.json', 'the reports']);
  expect((await validReports(join(cwd, 'the reports'))).sarif).toMatchObject({
    results: [],
    properties: { accepted: [{ game: 'crash' }] },
  });
});

/** A server that takes a request and never answers. */
async function silentServer() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, asked: once(server, 'request') };
}

test('Ctrl-C still gives a result, and it is no pass', async () => {
  const { url, asked } = await silentServer();
  const child = spawn(process.execPath, [BIN, url, ...QUICK, '--json', '--out', await project()]);
  const output = child.stdout.toArray();
  await asked;
  child.kill('SIGINT');
  expect((await once(child, 'close'))[0]).toBe(3);
  expect(JSON.parse((await output).join('')).audits[0].summary).toContain('interrupted');
});

test('the API follows a scenario, reports progress and can be aborted', async () => {
  const progress = [];
  const options = { only: ['refresh-rate'], rates: [60, 144], localOnly: true };
  const scenario = async (page) => {
    await page.locator('input').fill('swordfish');
    await page.locator('::-p-text(Start)').click();
  };
  const result = await audit(fixture('report/sign-in.html'), {
    scenario,
    ...options,
    onProgress: (step) => progress.push(step),
  });
  expect(result.verdict).toBe('pass');
  expect(progress.at(-1).done).toBe(progress.at(-1).total);

  const { url, asked } = await silentServer();
  const controller = new AbortController();
  asked.then(() => controller.abort(new Error('enough')));
  await expect(audit(url, { ...options, signal: controller.signal })).rejects.toThrow('enough');
  await expect(audit(url, { rate: [60] })).rejects.toMatchObject({ code: 'usage' });
});
