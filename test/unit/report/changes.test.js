import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Chalk } from 'chalk';
import { describe, expect, test } from 'vitest';
import { render } from '../../../dist/index.js';
import { renderNote } from '../../../src/report/batch/note.ts';
import { renderTerminal } from '../../../src/report/terminal/terminal.ts';
import { saveRun } from '../../../src/run/output/saved-run.ts';
import { cli } from '../../support/cli.js';
import { jsonProblems, sarifProblems } from '../../support/formats.js';
import { faultOf, judged, siteOf, traceOf } from '../../support/judged.js';
import { project } from '../../support/project.js';

const changeOf = (line, before, after) => ({ source: siteOf('src/game.ts', line, `\t\t${before}`), before, after });
const CHANGES = [changeOf(12, 'x += vx;', 'x += vx * dt;'), changeOf(40, 'y += vy;', 'y +=\tvy * dt;')];
const PATCH = {
  diff: '--- a/src/game.ts\n+++ b/src/game.ts\n@@ -12 +12 @@\n-\t\tx += vx;\r\n+\t\tx += vx * dt;\r\n',
  fileName: 'loop-audit-fix.patch',
  audits: [{ id: 'refresh-rate', before: 'fail', after: 'pass' }],
};

const resultOf = (changes) => judged({ 'refresh-rate': { verdict: 'fail', faults: [faultOf(changes)] } });
const proven = { ...resultOf({ certainty: 'proven', changes: CHANGES }), patch: PATCH };
const terminal = (result, width = 200) => renderTerminal(result, { width, paint: new Chalk({ level: 0 }) });
const alertOf = (result) => JSON.parse(render(result, 'sarif')).runs[0].results[0];

describe.each([
  ['the terminal', terminal],
  ['a note', (result) => renderNote(result, 'game.zip', String)],
  ['markdown', (result) => render(result, 'markdown').replaceAll('\\', '')],
  ...['html', 'junit', 'sarif'].map((format) => [format, (result) => render(result, format)]),
])('%s', (_name, show) => {
  test('has every statement, before and after, and the patch', () => {
    const parts = ['proven: the fault went when these 2', 'src/game.ts:40:3', '- y += vy;', '+ x += vx * dt;'];
    for (const part of [...parts, 'loop-audit-fix.patch']) expect(show(proven)).toContain(part);
  });

  test('does not call a likely line proven', () => {
    const text = show(resultOf({ certainty: 'likely' }));
    expect(text).toContain('likely: no change');
    expect(text).not.toMatch(/proven|Verified patch/);
  });
});

test('a narrow terminal keeps the end of a statement, where the change is', () => {
  const long = `x += ${'a'.repeat(60)}`;
  const text = terminal(resultOf({ changes: [changeOf(12, long, `${long}*dt;`)] }), 40);
  expect(text).toContain('*dt;');
});

test('JSON and SARIF stay valid', () => {
  expect([...jsonProblems(render(proven, 'json')), ...sarifProblems(render(proven, 'sarif'))]).toEqual([]);
});

test("SARIF's fix replaces exactly each statement", () => {
  const [{ replacements }] = alertOf(proven).fixes[0].artifactChanges;
  expect(replacements[1]).toEqual({
    deletedRegion: { startLine: 40, startColumn: 3, endLine: 40, endColumn: 11 },
    insertedContent: { text: 'y +=\tvy * dt;' },
  });
});

test("SARIF's fix begins with the statement, also when the site is a part of it", () => {
  const change = { ...CHANGES[0], source: { ...CHANGES[0].source, column: 8 } };
  const [{ replacements }] = alertOf(resultOf({ certainty: 'proven', changes: [change] })).fixes[0].artifactChanges;
  expect(replacements[0].deletedRegion).toMatchObject({ startColumn: 3, endColumn: 11 });
});

test.each([
  ['is only likely', { certainty: 'likely', changes: CHANGES }],
  ['has a statement with no fixed form', { certainty: 'proven', changes: [CHANGES[0], changeOf(40, 'y++;')] }],
  ['is not at its column', { certainty: 'proven', changes: [{ ...CHANGES[0], before: 'vx;' }] }],
])('SARIF offers no fix that %s', (_name, changes) => {
  expect(alertOf(resultOf(changes)).fixes).toBeUndefined();
});

test('the patch is written byte for byte, inside the folder whatever a saved run calls it', async () => {
  const root = await project();
  await saveRun(traceOf({}, { patch: { ...PATCH, fileName: `../${PATCH.fileName}` } }), join(root, 'run'));
  await cli(['report', 'run'], { cwd: root });
  expect(await readFile(join(root, 'run', PATCH.fileName), 'utf8')).toBe(PATCH.diff);
  expect(await readdir(root)).toEqual(['run']);
});
