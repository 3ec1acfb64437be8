import { expect, test } from 'vitest';
import { missingActions } from '../../../accuracy/controls.js';
import { gradeGame, gradeVerdict } from '../../../accuracy/grade.js';

test.each([
  ['dependent', 'fail', 'caught'],
  ['dependent', 'warn', 'missed'],
  ['dependent', 'skipped', 'missed'],
  ['dependent', 'inconclusive', 'undecided'],
  ['partial', 'warn', 'caught'],
  ['partial', 'pass', 'missed'],
  ['independent', 'warn', 'cleared'],
  ['independent', 'fail', 'false-alarm'],
  ['independent', 'skipped', 'undecided'],
  ['no-loop', 'skipped', 'cleared'],
  ['no-loop', 'fail', 'false-alarm'],
  ['disputed', 'error', 'unscored'],
  ['safe', 'skipped', 'cleared'],
  ['safe', 'error', 'undecided'],
  ['pile-up', 'fail', 'caught'],
  ['jumps', 'warn', 'missed'],
  ['unknown', 'fail', 'unscored'],
])('a game labelled %s with the verdict %s is %s', (label, verdict, grade) => {
  expect(gradeVerdict(label, verdict)).toBe(grade);
});

const INPUTS = ['ArrowLeft', 'KeyZ', 'Space', 'click', 'right-click', 'move', 'drag', 'look', 'wheel'];

test.each([
  ['hold ArrowLeft', ['ArrowLeft']],
  ['hold ArrowLeft+KeyZ 300', ['ArrowLeft', 'KeyZ']],
  ['key Space', ['Space']],
  ['click #Space', ['click']],
  ['tap 0.5,0.5', ['click']],
  ['right-click 0.5,0.5', ['right-click']],
  ['move the pointer', ['move']],
  ['drag 0.2,0.5 0.8,0.5', ['drag']],
  ['swipe left', ['drag']],
  ['look 40,0', ['look']],
  ['wheel 120', ['wheel']],
  ['pad A', []],
])('"%s" finds %j', (step, found) => {
  expect(INPUTS.filter((input) => missingActions([[input]], [step]).length === 0)).toEqual(found);
});

const game = { id: 'jumper', timing: 'independent', stall: 'safe', inputs: [['ArrowLeft', 'KeyA'], ['KeyZ']] };
const controlsOf = (labels, play) => gradeGame({ ...game, ...labels }, { play }, 1).controls;

test('controls are found when one alternative of every action is', () => {
  expect(controlsOf({}, { exercised: ['hold KeyA', 'key KeyZ'] })).toEqual({ found: true, missing: [] });
  expect(controlsOf({}, { exercised: ['key KeyZ'] })).toEqual({ found: false, missing: ['ArrowLeft/KeyA'] });
});

test('a game with no actions has its controls found only once play is reached', () => {
  expect(controlsOf({ inputs: [] }, { exercised: [] }).found).toBe(true);
  expect(controlsOf({ inputs: [] }, undefined).found).toBe(false);
});

test('controls without a label are not graded', () => {
  expect(controlsOf({ inputs: undefined }, { exercised: [] }).found).toBeUndefined();
});

test('any failed audit counts against a game only if both its labels are sound', () => {
  const result = { audits: [{ id: 'memory', verdict: 'fail' }] };
  expect(gradeGame(game, result, 1).wronglyFailed).toEqual(['memory']);
  expect(gradeGame({ ...game, stall: 'unknown' }, result, 1).wronglyFailed).toEqual([]);
});

test('a run that broke is undecided and did not reach play', () => {
  expect(gradeGame(game, { error: 'It crashed.' }, 1)).toMatchObject({
    timing: { verdict: 'error', grade: 'undecided' },
    stall: { verdict: 'error', grade: 'undecided' },
    reached: false,
    error: 'It crashed.',
  });
});
