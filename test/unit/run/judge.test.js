import { describe, expect, test } from 'vitest';
import { exitCodeOf } from '../../../src/model/verdict.ts';
import { judge } from '../../../src/run/judge/judge.ts';
import { auditOf, faultOf, judged, siteOf, traceOf } from '../../support/judged.js';

const failing = (...faults) => ({ 'refresh-rate': { verdict: 'fail', faults } });

describe('the overall verdict', () => {
  test.each([
    [{ 'refresh-rate': 'error', leaks: 'fail' }, {}, 'fail', 1],
    [{ 'refresh-rate': 'inconclusive', weight: 'error' }, {}, 'error', 3],
    [{ 'refresh-rate': 'inconclusive', weight: 'warn' }, {}, 'inconclusive', 3],
    [{ stall: 'inconclusive' }, {}, 'inconclusive', 3],
    [{ leaks: 'inconclusive' }, { only: ['leaks'] }, 'inconclusive', 3],
    [{ stall: 'pass', leaks: 'inconclusive' }, {}, 'warn', 0],
    [{ stall: 'pass', weight: 'warn' }, {}, 'warn', 0],
    [{ stall: 'pass', leaks: 'skipped' }, {}, 'pass', 0],
    [{ stall: 'skipped', leaks: 'skipped' }, {}, 'inconclusive', 3],
    [{ leaks: 'skipped' }, { only: ['leaks'] }, 'inconclusive', 3],
    [{ weight: 'inconclusive', leaks: 'skipped' }, {}, 'inconclusive', 3],
    [{ weight: 'warn' }, { strict: true }, 'fail', 1],
    [{ leaks: 'inconclusive' }, { strict: true }, 'fail', 1],
    [{ stall: 'pass', leaks: 'skipped' }, { strict: true }, 'pass', 0],
    [{ stall: 'pass', leaks: 'fail' }, { skip: ['leaks'] }, 'pass', 0],
    [{ stall: 'pass', leaks: 'fail' }, { levels: { leaks: 'off' } }, 'pass', 0],
    [{ leaks: 'fail' }, { levels: { leaks: 'off' }, only: ['leaks'] }, 'fail', 1],
    [{ leaks: 'fail' }, { levels: { leaks: 'warn' } }, 'warn', 0],
    [{ weight: 'warn' }, { levels: { weight: 'fail' } }, 'fail', 1],
    [{ stall: 'inconclusive' }, { levels: { stall: 'warn' } }, 'inconclusive', 3],
  ])('of %j under %j is %s, exit %i', (verdicts, settings, verdict, code) => {
    const result = judged(verdicts, settings);
    expect([result.verdict, exitCodeOf([result])]).toEqual([verdict, code]);
  });

  test('of several games puts a failure before an error', () => {
    expect(exitCodeOf([{ verdict: 'error' }, { verdict: 'fail' }, { verdict: 'pass' }])).toBe(1);
  });
});

test('an audit that throws or lacks its recording is an error, and the rest go on', () => {
  const audits = [
    auditOf('input', 'pass', { judge: () => JSON.parse('{') }),
    auditOf('stall', 'pass', { needs: ['absences'] }),
    auditOf('leaks', 'pass', { needs: ['mounts'] }),
    auditOf('weight', 'pass', { needs: ['loading'] }),
  ];
  const trace = traceOf({}, { recordings: { loading: {} }, failures: { absences: 'The page hung.' } });
  expect(judge(trace, undefined, audits).audits).toMatchObject([
    { verdict: 'error' },
    { verdict: 'error', summary: 'The page hung.' },
    { verdict: 'error', summary: expect.stringContaining('--only leaks') },
    { verdict: 'pass' },
  ]);
});

test("the user's thresholds replace the defaults one by one", () => {
  const thresholds = { near: { value: 1 }, far: { value: 2 } };
  const audit = auditOf('stall', 'pass', { thresholds, judge: (_, metrics) => ({ verdict: 'pass', metrics }) });
  const result = judge(traceOf({ thresholds: { stall: { far: 0 } } }), undefined, [audit]);
  expect(result.audits[0].metrics).toEqual({ near: 1, far: 0 });
});

test('an ignore accepts only the findings that it names', () => {
  const faults = failing(faultOf({ entity: 'clouds[2]' }), faultOf({ level: 'warn' }));
  const ignores = [
    { audit: 'refresh-rate', entity: 'clouds', reason: 'Decoration.' },
    { audit: 'refresh-rate', file: 'vendor', reason: 'Not ours.' },
    { audit: 'stall', reason: 'Another audit.' },
  ];
  const result = judged(faults, { ignores });
  expect(result.verdict).toBe('warn');
  expect(result.audits[0].findings.map(({ accepted }) => accepted)).toEqual(['Decoration.', undefined]);
});

describe('against a baseline', () => {
  const known = faultOf({ source: siteOf('assets/index-BxK3a9_f.js'), entity: 'ship-Dq1x-9Za.png' });
  const baseline = [judged(failing(known))];

  test.each([
    ['the same', {}, 'pass'],
    ['moved', { source: siteOf('assets/index-BxK3a9_f.js', 400) }, 'pass'],
    ['rebuilt', { source: siteOf('assets/index-qwertyui.js?t=17'), entity: 'ship-0a_bCdEf.png' }, 'pass'],
    ['rebuilt with a long hash', { source: siteOf('assets/index.3f2a1b9c0d4e5f607182.js') }, 'pass'],
    ['better', { magnitude: 0.5, level: 'warn' }, 'pass'],
    ['worse', { magnitude: 2 }, 'fail'],
    ['of another kind', { kind: 'limiter' }, 'fail'],
    ['on another entity', { entity: 'rock-Dq1x-9Za.png' }, 'fail'],
    ['in another file', { source: siteOf('assets/enemy-BxK3a9_f.js') }, 'fail'],
  ])('a finding that is %s', (_name, changes, verdict) => {
    expect(judged(failing({ ...known, ...changes }), {}, baseline).verdict).toBe(verdict);
  });

  test('a minified name may change', () => {
    const before = [judged(failing(faultOf({ entity: 'n.rocks[3].x' })))];
    expect(judged(failing(faultOf({ entity: 'Ke.rocks[0].x' })), {}, before).verdict).toBe('pass');
    expect(judged(failing(faultOf({ entity: 'n.rocks[3].y' })), {}, before).verdict).toBe('fail');
  });

  test('a second finding like the first is new', () => {
    expect(judged(failing(known, known), {}, baseline).verdict).toBe('fail');
  });

  test('a warning that became a failure is worse', () => {
    const warned = judged({ 'refresh-rate': { verdict: 'warn', faults: [{ ...known, level: 'warn' }] } });
    expect(judged(failing(known), {}, [warned]).verdict).toBe('fail');
  });

  test("another game's findings accept nothing", () => {
    expect(judged(failing(known), {}, [{ ...baseline[0], name: 'other' }]).verdict).toBe('fail');
  });
});

test('an incomplete audit is no pass when its findings are accepted', () => {
  const ignores = [{ audit: 'leaks', reason: 'Known.' }];
  const verdictWith = (whyIncomplete) =>
    judged({ leaks: { verdict: 'fail', faults: [faultOf()], whyIncomplete } }, { ignores }).audits[0].verdict;
  expect([verdictWith(undefined), verdictWith('Only 3 cycles ran.')]).toEqual(['pass', 'inconclusive']);
});

test('a warning that the user has made a failure fails beside a doubt too', () => {
  const doubtful = {
    verdict: 'inconclusive',
    faults: [faultOf({ level: 'warn' })],
    whyIncomplete: 'Only 3 cycles ran.',
  };
  const verdictWith = (levels) => judged({ leaks: doubtful }, { levels }).audits[0].verdict;
  expect([verdictWith({}), verdictWith({ leaks: 'fail' })]).toEqual(['inconclusive', 'fail']);
});

test.each([
  [
    'a new warning beside an accepted failure',
    'fail',
    { ignores: [{ audit: 'stall', entity: 'player', reason: 'Known.' }] },
  ],
  ['failures that are capped at a warning', 'fail', { levels: { stall: 'warn' } }],
  ['warnings alone', 'warn', {}],
])('an incomplete audit with %s still exits 3', (_name, verdict, settings) => {
  const faults = [faultOf({ level: verdict }), faultOf({ level: 'warn', entity: 'cloud' })];
  const result = judged({ stall: { verdict, faults, whyIncomplete: 'Only 3 cycles ran.' }, weight: 'pass' }, settings);
  expect([exitCodeOf([result]), result.audits[0].summary]).toEqual([3, expect.stringContaining('Only 3 cycles ran.')]);
});

test('the summary of a red audit names a finding that counts', () => {
  const faults = [faultOf(), faultOf({ entity: 'rock', message: 'A rock is too fast.' })];
  const ignores = [{ audit: 'stall', entity: 'player', reason: 'Known.' }];
  const { audits } = judged({ stall: { verdict: 'fail', summary: faults[0].message, faults } }, { ignores });
  expect(audits[0]).toMatchObject({ verdict: 'fail', summary: 'A rock is too fast. (1 of 2 accepted)' });
});
