import { describe, expect, test } from 'vitest';
import { toJson } from '../../../src/files/files.ts';
import { withoutPictures } from '../../../src/report/json.ts';
import { renderJunit } from '../../../src/report/junit.ts';
import { renderMarkdown } from '../../../src/report/markdown.ts';
import { renderSarif } from '../../../src/report/sarif.ts';
import { errorResult } from '../../../src/run/judge/judge.ts';
import { jsonProblems, junitProblems, markdownTags, sarifProblems } from '../../support/formats.js';
import { faultOf, HOSTILE, judged, resultFullOf, siteOf } from '../../support/judged.js';

const failing = judged({ stall: { verdict: 'fail', faults: [faultOf()] }, leaks: 'inconclusive', weight: 'warn' });
const sarifRun = (result) => JSON.parse(renderSarif([result])).runs[0];

test.each([
  ['markup and control codes everywhere', resultFullOf(HOSTILE)],
  ['a command that could not run', errorResult('game', 'No such folder.')],
])('every format is valid for %s', async (_name, result) => {
  expect(jsonProblems(toJson(withoutPictures(result)))).toEqual([]);
  expect(sarifProblems(renderSarif([result]))).toEqual([]);
  expect(await junitProblems(renderJunit([result, failing]))).toEqual([]);
});

test('the validators refuse what is wrong', async () => {
  expect(jsonProblems(toJson({ ...failing, verdict: 'fine' }))).not.toEqual([]);
  expect(sarifProblems(renderSarif([failing]).replace('"error"', '"fail"'))).not.toEqual([]);
  expect(await junitProblems(renderJunit([failing]).replaceAll('testcase', 'case'))).not.toEqual([]);
});

describe('JUnit is red exactly when the exit code is not 0', () => {
  test.each([
    [failing, 'tests="3" failures="1" errors="0"'],
    [judged({ stall: 'inconclusive' }), 'failures="0" errors="1"'],
    [judged({ weight: 'warn', leaks: 'inconclusive' }), 'failures="0" errors="0"'],
    [judged({ leaks: 'skipped' }), 'failures="0" errors="1"'],
    [judged({ weight: 'warn' }, { strict: true }), 'failures="1" errors="0"'],
    [errorResult('game', 'No such folder.'), 'tests="1" failures="0" errors="1"'],
  ])('case %#', (result, totals) => {
    expect(renderJunit([result])).toContain(totals);
  });
});

describe('SARIF', () => {
  test('places a finding, with a relative path also for a URL', () => {
    const result = judged({
      stall: { verdict: 'fail', faults: [faultOf({ source: siteOf('https://cdn.test/a b.js?v=1') })] },
    });
    expect(sarifRun(result).results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'cdn.test/a%20b.js' },
      region: { startLine: 12 },
    });
  });

  test('makes no alert of an accepted finding', () => {
    const result = judged({ stall: { verdict: 'fail', faults: [faultOf()] } }, {}, [failing]);
    expect(sarifRun(result)).toMatchObject({
      results: [],
      properties: { accepted: [{ reason: 'It is in the baseline.' }] },
    });
    expect(sarifProblems(renderSarif([result]))).toEqual([]);
  });
});

test.each([HOSTILE, '- a', '1. a', '> a', '---', 'www.a.test', '    a'])(
  "in Markdown a game's text %j makes no element",
  (text) => {
    expect(markdownTags(renderMarkdown([resultFullOf(text)]))).toEqual(
      markdownTags(renderMarkdown([resultFullOf('a')])),
    );
  },
);
