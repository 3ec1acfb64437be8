import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { noteFor } from '../../../src/batch/note.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { errorResult } from '../../../src/run/judge/judge.ts';
import { faultOf, judged } from '../../support/judged.js';

const noteOf = (result) => noteFor(result, DEFAULT_SETTINGS);
const unreached = { verdict: 'inconclusive', summary: 'Gameplay was not reached.' };

test('a note names the file, the faults and what could not be measured', () => {
  const result = judged({ stall: { verdict: 'fail', faults: [faultOf()] }, input: unreached, leaks: unreached });
  const note = noteOf({ ...result, target: join('week 12', 'rocks.zip') });
  expect(note).toMatch(/^dist did not pass the automatic checks\.\nSubmitted: rocks\.zip\n\n1\. The player moves/);
  expect(note).toContain('Could not be measured:\n- input, leaks: Gameplay was not reached.');
  expect(note).toContain('--only stall\n');
});

test('a game that was not measured is told so, and of no fault', () => {
  const note = noteOf(judged({ stall: unreached }));
  expect(note).toContain('- stall: Gameplay was not reached.');
  expect(note).not.toContain('1. ');
});

test.each([
  [resolve('inbox', 'cut.zip'), resolve('inbox', 'cut.zip'), 'cut.zip'],
  ['inbox/cut.zip', resolve('inbox', 'cut.zip'), 'cut.zip'],
  ['inbox/cut.zip/web/play.html', 'inbox/cut.zip', 'cut.zip/web/play.html'],
])('the note for %s names no folder of this machine', (target, quoted, submitted) => {
  const note = noteOf({ ...errorResult(target, `Cannot unpack ${quoted}: it is cut short.`), name: 'cut' });
  expect(note).toContain(`Submitted: ${submitted}\n\nIt could not be checked at all. Cannot unpack cut.zip: it is`);
  expect(note).not.toContain('inbox');
});

test('a URL is named whole', () => {
  expect(noteOf(errorResult('https://games.test/a/b', 'HTTP 404.'))).toContain('Submitted: https://games.test/a/b\n');
});
