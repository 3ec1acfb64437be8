import { expect, test } from 'vitest';
import { stayInside } from '../../../src/gather/lifecycle/stay-inside.ts';
import { parseSteps } from '../../../src/model/step-text.ts';

const mountSteps = {
  mount: parseSteps('click #play; key Enter'),
  unmount: parseSteps('key Escape; wait 300; click #quit'),
};

test('a control that leaves the game is not used', () => {
  const controls = parseSteps('key Space; key Escape').map((step) => ({ kind: 'tap', step }));
  expect(stayInside({ controls }, mountSteps).controls).toEqual([controls[0]]);
});

test.each([
  ['key Enter; wait 300', true],
  ['click #quit; key Enter', false],
  ['click #to-menu; click #play', false],
])('the restart "%s" stays inside: %s', (steps, stays) => {
  expect(!!stayInside({ controls: [], restart: parseSteps(steps) }, mountSteps).restart).toBe(stays);
});

test('the button that mounts the game is no control, alone or among the moves on a board', () => {
  const [play, piece] = parseSteps('click #play; click 0.4,0.4');
  const controls = [
    { kind: 'tap', step: play },
    { kind: 'gesture', steps: [play] },
    { kind: 'gesture', steps: [piece, play] },
  ];
  expect(stayInside({ controls }, mountSteps).controls).toEqual([{ kind: 'gesture', steps: [piece] }]);
});
