import { expect, test } from 'vitest';
import { groupBy } from '../../../src/analysis/group-by.ts';
import { DisplayList } from '../../../src/page/probes/tracking/display-list.ts';
import { match, NEW, origins } from '../../../src/page/probes/tracking/matcher.ts';

// The page has it, and Node 20 has not.
Map.groupBy ??= groupBy;

/** Each thing is `[look, x]`. */
function pictureOf(tracked, keys) {
  const list = Object.assign(new DisplayList(), { keys });
  for (const [look, x] of tracked) list.add(look, x, 0, 0, 10, 10, false);
  return list;
}

function matched(last, next) {
  const gone = match(last, next);
  return { origins: [...origins.slice(0, next.count)], gone };
}

const ROW = [
  [1, 0],
  [1, 100],
  [2, 200],
];

test.each([
  [
    'drawn in another order',
    [
      [2, 205],
      [1, 105],
      [1, 5],
    ],
    [2, 1, 0],
    [],
  ],
  [
    'in another look',
    [
      [1, 0],
      [3, 105],
      [2, 200],
    ],
    [0, 1, 2],
    [],
  ],
  [
    'that leap',
    [
      [1, 0],
      [1, 100],
      [2, 900],
    ],
    [0, 1, 2],
    [],
  ],
  [
    'that come and go',
    [
      [1, 100],
      [2, 200],
      [3, 900],
    ],
    [1, 2, NEW],
    [0],
  ],
])('things %s are followed', (_, next, from, gone) => {
  expect(matched(pictureOf(ROW), pictureOf(next))).toEqual({ origins: from, gone });
});

test('an element that leaps as another of its look appears is still itself', () => {
  const next = [
    [1, 500],
    [1, 100],
    [2, 200],
    [1, 700],
  ];
  expect(matched(pictureOf(ROW, [7, 8, 9]), pictureOf(next, [7, 8, 9, 10]))).toEqual({
    origins: [0, 1, 2, NEW],
    gone: [],
  });
  expect(matched(pictureOf(ROW), pictureOf(next)).gone).toEqual([0]);
});
