import { Chalk } from 'chalk';
import { expect, test } from 'vitest';
import { packReplay } from '../../../src/report/html/replay-data.ts';
import { sparkline } from '../../../src/report/sparkline.ts';
import { renderTerminal } from '../../../src/report/terminal/terminal.ts';
import { faultOf, HOSTILE, judged, resultFullOf } from '../../support/judged.js';

const render = (result, width = 80) => renderTerminal(result, { width, paint: new Chalk({ level: 0 }) });

const rows = [
  ['60 Hz', '1.00×', 'the baseline'],
  ['144 Hz', '2.40×', 'once a frame, so too fast'],
];
const speeds = { type: 'table', title: 'Speed', columns: ['Display', 'Speed', 'Reading'], rows, headline: true };
const heap = {
  type: 'chart',
  title: 'Heap',
  yUnit: 'bytes',
  series: [{ label: 'JS', y: [1e6, 2e6, 3e6] }],
  headline: true,
};
const result = judged({
  input: 'pass',
  'refresh-rate': { verdict: 'fail', faults: [faultOf()], exhibits: [speeds] },
  leaks: { verdict: 'inconclusive', exhibits: [heap] },
});

test('gives the verdict, the audits, the exhibits and then the findings', () => {
  expect(render(result)).toMatchInlineSnapshot(`
    "FAIL  dist
    Failed: refresh-rate. Could not be measured: leaks.

    ✗ fail          refresh-rate  About refresh-rate.
    ? inconclusive  leaks         About leaks.
    ✓ pass          input         About input.

    Speed
    ┌─────────┬───────┬───────────────────────────┐
    │ Display │ Speed │ Reading                   │
    ├─────────┼───────┼───────────────────────────┤
    │ 60 Hz   │ 1.00× │ the baseline              │
    │ 144 Hz  │ 2.40× │ once a frame, so too fast │
    └─────────┴───────┴───────────────────────────┘

    Heap
      JS  ▁▅█  1 MB → 3 MB

    ✗ refresh-rate per-frame
      The player moves once a frame.
      Entity     player
      Measured   2.40x at 144 Hz
      Expected   1.00x
      Source     src/game.ts:12:3
        > 12 | player.x += speed;
      Fix        Multiply by the time since the last frame.
      Reproduce  loop-audit dist --only refresh-rate

    Simulated    60 s of play (7,000 frames) in 2 s
    "
  `);
});

test.each([24, 40, 60])('fits %i columns, but for the command to copy', (width) => {
  const lines = render(result, width).split('\n');
  expect(lines.filter((line) => line.length > width)).toEqual(width < 50 ? [expect.stringContaining('Reproduce')] : []);
  expect(lines.join('\n')).toContain('2.40×');
});

test('a table that is too wide puts margins under their figures before it becomes a list', () => {
  const wide = { ...speeds, columns: ['', 'a', 'b', 'c'], rows: [['ship', '1.5× ±0.2', '2.0× ±0.2', '2.4× ±0.3']] };
  expect(render(judged({ stall: { verdict: 'pass', exhibits: [wide] } }), 36)).toContain(
    '│ ship │ 1.5× │ 2.0× │ 2.4× │\n│      │ ±0.2 │ ±0.2 │ ±0.3 │',
  );
});

test("a game's text gives no order to a terminal or a CI runner", () => {
  const text = render(resultFullOf(HOSTILE)) + render(resultFullOf('::error::a ##[error]b'));
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).not.toMatch(/^\s*::|##\[/m);
});

test('noise on a level heap looks level', () => {
  expect(sparkline([5e6, 5.01e6, 4.99e6], heap)).toBe('▁▁▁  5 MB → 4.99 MB');
});

test('a replay over its budget loses frames evenly and keeps the last', () => {
  const lanes = [{ images: ['aa', 'aa', 'aa', 'aa', 'aa'] }, { images: ['aa', 'bb', 'cc', 'dd', 'ee'] }];
  expect(packReplay({ timesMs: [0, 1, 2, 3, 4], lanes }, 6)).toMatchObject({
    timesMs: [0, 2, 4],
    images: ['aa', 'cc', 'ee'],
    lanes: [
      [0, 0, 0],
      [0, 1, 2],
    ],
  });
});
