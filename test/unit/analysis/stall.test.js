import { describe, expect, test } from 'vitest';
import { backlogOf } from '../../../src/analysis/stall/backlog.ts';
import { crossingsOf } from '../../../src/analysis/stall/crossings.ts';
import { leapOf, wasBounded } from '../../../src/analysis/stall/evidence.ts';

const FRAME_MS = 20;
const GAP = { leftMs: 200, backMs: 900, settledMs: 960 };

/** A thing drawn in each frame around the gap. `placeAt` takes the time that the game lets it see. */
function track(look, seenGapMs, placeAt) {
  const frames = Array.from({ length: 21 }, (_, frame) => frame * FRAME_MS);
  const places = frames.map((ms) => placeAt(ms > GAP.leftMs ? ms + seenGapMs : ms));
  const timesMs = frames.map((ms) => (ms > GAP.leftMs ? ms + GAP.backMs - GAP.leftMs : ms));
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return { look, otherLooks: [], width: 20, height: 20, faint: false, timesMs, xs, ys, lastSeenMs: timesMs.at(-1) };
}

const walking = (ms) => [ms / 10, 0];
const trial = (...tracks) => ({
  durationMs: 700,
  crossings: crossingsOf({ tracks }, GAP, { look: 'player', otherLooks: [] }),
});

describe('a leap', () => {
  test('is timed by the speed before it', () => {
    expect(leapOf(trial(track('player', 700, walking)), 500)).toMatchObject({ leapPx: 72, leapMs: 720 });
  });

  test('is seen in a runner who falls meanwhile', () => {
    const falling = (ms) => [ms / 10, ms > 300 ? 400 + ms : 0];
    expect(leapOf(trial(track('player', 700, falling)), 500)?.leapMs).toBe(720);
  });

  test('is not a respawn behind the thing', () => {
    expect(leapOf(trial(track('player', 0, (ms) => [ms / 10 - (ms > 200 ? 70 : 0), 0])), 500)).toBeUndefined();
  });

  test('of scenery does not outvote the player', () => {
    const scenery = ['cloud', 'bird'].map((look) => track(look, 700, walking));
    expect(leapOf(trial(...scenery), 500)).toBeDefined();
    expect(leapOf(trial(...scenery, track('player', 0, walking)), 500)).toBeUndefined();
  });

  test('is bounded up to about a second', () => {
    expect(wasBounded(trial(track('player', 1000, walking)))).toBe(true);
    expect(wasBounded(trial(track('player', 3000, walking)))).toBe(false);
  });
});

test('a backlog is counted in steps, and not in the collisions that they happened to have', () => {
  const surge = (line, backMs) => ({ at: { line }, isLoop: true, usualPerSecond: 60, awayMs: 0, backMs, laterMs: 0 });
  const counted = (durationMs, stepsMs, collisionsMs) => ({
    ...trial(track('player', 700, walking)),
    durationMs,
    surges: [surge(2, collisionsMs), surge(1, stepsMs)],
  });
  const trials = [counted(700, 700, 870), counted(900, 905, 2170), counted(30_000, 1000, 4300)];
  expect(backlogOf(trials[2], trials)).toMatchObject({ owedMs: 1000, steps: 60 });
});
