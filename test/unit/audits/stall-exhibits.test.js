import { expect, test } from 'vitest';
import { describeReturn, tabulate } from '../../../src/audits/stall/exhibits.ts';

const crossing = (look, leapPx, leapMs) => ({ look, fate: 'moving', leapPx, leapMs, ahead: true, awayLeapsMs: [] });
const trial = (crossings, growth = []) => ({ kind: 'chrome', durationMs: 30_000, crossings, growth });

test('a pass quotes the leap that its table has', () => {
  const trials = [trial([crossing('ball', 440, 250)])];
  const [[, , leap]] = tabulate(trials, 500, []).rows;
  expect(describeReturn(trials, 30_000, 500, false)).toBe(
    `The game came back from up to 30 s in a hidden tab. Its largest leap was ${leap}, under the limit of 0.5 s.`,
  );
  expect(leap).toBe('440 px (0.25 s of its motion)');
});

test("the table has a finding's leap and pile, and no row that says less than another", () => {
  const leapt = [{ ...crossing('paddle', 118, 480), steered: true, fate: 'still' }, crossing('ball', 226, 930)];
  const trials = [trial(leapt, [{ look: 'pipe', added: 21 }]), trial([])];
  expect(tabulate(trials, 500, [{ kind: 'pile-up', entity: 'pipe' }]).rows).toEqual([
    ['30 s in a hidden tab', '2', '226 px (0.93 s of its motion)', '21'],
  ]);
});
