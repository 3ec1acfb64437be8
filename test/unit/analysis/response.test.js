import { expect, test } from 'vitest';
import { unlike } from '../../../src/analysis/unlike.ts';
import { QUICK_STEERING, slingTrial } from '../../../src/play/trials.ts';

const { steps } = QUICK_STEERING;
const beganMs = [0];
for (const step of steps) beganMs.push(beganMs.at(-1) + step.durationMs);
const durationMs = beganMs.at(-1);
const WAYS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const wayAt = (timeMs) => WAYS[steps[beganMs.findLastIndex((atMs) => atMs < timeMs)]?.keys?.[0]] ?? [0, 0];

/** `move` takes a place and the direction that is held to the next place. */
function track(look, everyMs, move) {
  const timesMs = Array.from({ length: Math.floor(durationMs / everyMs) }, (_, at) => at * everyMs);
  const places = [[300, 300]];
  for (const timeMs of timesMs.slice(1)) places.push(move(places.at(-1), wayAt(timeMs)));
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return {
    look,
    otherLooks: [],
    width: 20,
    height: 20,
    followers: 0,
    timesMs,
    xs,
    ys,
    angles: xs.map(() => 0),
    lastSeenMs: durationMs,
  };
}
const motionOf = (...tracks) => ({ durationMs, tracks, populations: [] });
const steered = (motion) => {
  const answer = QUICK_STEERING.read(motion, beganMs);
  return answer?.sure ? answer.control.look : undefined;
};
const hero = track('hero', 16, ([x, y], [across]) => [x + 3 * across, y]);

test('a paddle that Left and Right move up and down is steered', () => {
  expect(steered(motionOf(track('paddle', 16, ([x, y], [across]) => [x, y + 3 * across])))).toBe('paddle');
});

test('what follows the arrows is steered', () => {
  expect(steered(motionOf(hero))).toBe('hero');
});

test('so is a frog that hops when a key comes up, while the traffic goes on', () => {
  let held = [0, 0];
  const frog = track('frog', 75, ([x, y], way) => {
    const [across, down] = way === held ? [0, 0] : held;
    held = way;
    return [x + 80 * across, y + 80 * down];
  });
  const car = track('car', 16, ([x, y]) => [x + 2, y]);
  expect(steered(motionOf(frog, car))).toBe('frog');
});

test('so is a snake, which hops and cannot turn back', () => {
  let way = [0, 0];
  const snake = track('snake', 75, ([x, y], asked) => {
    if (asked.some(Boolean) && asked.some((part, axis) => part !== -way[axis])) way = asked;
    return [x + 20 * way[0], y + 20 * way[1]];
  });
  expect(steered(motionOf(snake))).toBe('snake');
});

test('ground that wraps around is not, whatever its width', () => {
  const widths = Array.from({ length: 40 }, (_, at) => 100 + 10 * at);
  const grounds = widths.map((width) => track(`ground ${width}`, 16, ([x, y]) => [(x + 4) % width, y]));
  expect(grounds.map((ground) => steered(motionOf(ground))).filter(Boolean)).toEqual([]);
});

test('what moves the same without input is left out', () => {
  const cloud = track('cloud', 16, ([x, y]) => [x, y + 1]);
  expect(unlike(motionOf(hero, cloud), [motionOf(cloud)]).tracks).toEqual([hero]);
});

const pull = slingTrial({ kind: 'drag', at: { x: 0.3, y: 0.5 }, to: { x: 0.2, y: 0.5 }, durationMs: 300 });
/** Drawn 90 px to the left from 400 to 700 ms, and then at `after` of the time since. */
function slung(after) {
  const timesMs = [0, ...Array.from({ length: 50 }, (_, at) => 416 + 16 * at)];
  const xs = timesMs.map((ms) => 300 + (ms <= 700 ? Math.min(0, -0.3 * (ms - 400)) : after(ms - 700)));
  const shot = { ...hero, look: 'shot', timesMs, xs, ys: xs.map(() => 300), angles: xs.map(() => 0) };
  return pull.read(motionOf(shot), [0, 400, 700])?.control.look;
}

test('what flies off against a pull is slung', () => {
  expect(slung((ms) => ms - 90)).toBe('shot');
});

test('a card that slides back, or stays where it was put, is not', () => {
  expect(slung((ms) => Math.min(0, ms - 90))).toBeUndefined();
  expect(slung(() => -90)).toBeUndefined();
});
