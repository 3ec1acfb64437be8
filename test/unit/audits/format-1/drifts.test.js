import { expect, test } from 'vitest';
import { driftsIn } from '../../../../src/audits/format-1/drifts.ts';
import { motionOf, trackOf } from '../../../support/judged.js';

/** Things that look alike, each flying out from its own place on a ring. */
const swarm = (length, speed) =>
  Array.from({ length }, (_, index) => {
    const heading = [Math.cos, Math.sin].map((axis) => axis((index * Math.PI) / 6));
    return trackOf('bee', (ms) => heading.map((share) => share * (100 + (speed * ms) / 5)));
  });

function runOf(rateHz, phase, tracks) {
  return { rateHz, motions: [0, 1].map((each) => motionOf(each === phase ? tracks : [])) };
}

test.each([
  { things: 12, faster: 2, phase: 1, drifts: 0 },
  { things: 12, faster: 3, phase: 1, drifts: 1 },
  { things: 11, faster: 2, phase: 1, drifts: 1 },
  { things: 12, faster: 2, phase: 0, drifts: 1 },
])('$faster faster among $things in phase $phase make $drifts drifts', ({ things, faster, phase, drifts }) => {
  const round = { baseline: runOf(60, phase, swarm(things, 1)), others: [runOf(144, phase, swarm(faster, 2.4))] };
  expect(driftsIn(round, [], 0.05)).toHaveLength(drifts);
});
