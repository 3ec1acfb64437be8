import { expect, test } from 'vitest';
import { compareRows } from '../../../accuracy/changes.js';
import { formatChanges, formatRow, formatSummary } from '../../../accuracy/format.js';
import { gradeGame } from '../../../accuracy/grade.js';
import { summarize } from '../../../accuracy/summary.js';

/** `timing` and `stall` are each a label and a verdict. Without `exercised`, play was not reached. */
function row(id, { timing, stall = ['safe', 'pass'], exercised, seconds = 1, speed }) {
  const game = { id, timing: timing[0], stall: stall[0], speedAt144: 2.4, inputs: [['Space'], ['KeyZ', 'click']] };
  const audits = [
    { id: 'refresh-rate', verdict: timing[1], metrics: { speed: { 144: speed } } },
    { id: 'stall', verdict: stall[1] },
  ];
  return gradeGame(game, { audits, play: exercised && { exercised } }, seconds);
}

const ALL = ['key Space', 'key KeyZ'];

test('the summary counts each figure among the games that it applies to', () => {
  const rows = [
    row('a', { timing: ['dependent', 'fail'], stall: ['jumps', 'fail'], exercised: ALL, seconds: 30 }),
    row('b', { timing: ['dependent', 'inconclusive'], stall: ['burst', 'inconclusive'], seconds: 100 }),
    row('c', { timing: ['partial', 'warn'], stall: ['unknown', 'fail'], exercised: ['key Space'], seconds: 9 }),
    row('d', { timing: ['independent', 'warn'], exercised: ALL, seconds: 2 }),
    row('e', { timing: ['independent', 'fail'], stall: ['safe', 'fail'], exercised: [], seconds: 3 }),
    row('f', { timing: ['disputed', 'inconclusive'], stall: ['safe', 'fail'], exercised: [], seconds: 4 }),
  ];
  expect(formatSummary(summarize(rows)).split('\n')).toEqual([
    'caught: dependent 1/2, partial 1/1, stall 1/2; false alarms 2; sound games warned 1/2; undecided 1/5; median 9.0 s',
    'play reached 5/6; controls found 2/6',
  ]);
});

test("a game's line has its verdicts, its speed and the controls that are missing", () => {
  const line = formatRow(row('a', { timing: ['dependent', 'fail'], exercised: ['key Space'], speed: 2.391 }));
  expect(line.split(/\t| {2,}/)).toEqual([
    'a',
    'dependent',
    'fail (caught)',
    'x2.39 of x2.4',
    'stall safe: pass (cleared)',
    '1.0 s',
    'controls missing: KeyZ/click',
  ]);
});

const changesBetween = (before, after) =>
  formatChanges(compareRows(new Map(before.map((old) => [old.id, old])), after))
    .replace(/ +/g, ' ')
    .split('\n');

test('changes name the verdicts, play and controls that differ, and leave out times and new games', () => {
  const before = [
    row('a', { timing: ['dependent', 'inconclusive'] }),
    row('b', { timing: ['dependent', 'fail'], exercised: ALL }),
    row('c', { timing: ['dependent', 'fail'], exercised: ALL }),
  ];
  const after = [
    row('a', { timing: ['dependent', 'fail'], exercised: ALL }),
    row('b', { timing: ['dependent', 'fail'], exercised: ['click 0.5,0.5'] }),
    row('c', { timing: ['dependent', 'fail'], exercised: ALL, seconds: 50 }),
    row('d', { timing: ['dependent', 'pass'] }),
  ];
  expect(changesBetween(before, after)).toEqual([
    'changed since the last time: 2/3',
    'a refresh-rate: inconclusive -> fail; play: not reached -> reached; controls: missing Space KeyZ/click -> found',
    'b controls: found -> missing Space',
  ]);
});

test('a first run says that there is nothing to compare', () => {
  expect(changesBetween([], [row('a', { timing: ['dependent', 'fail'] })])).toEqual([
    'No earlier result to compare with.',
  ]);
});
