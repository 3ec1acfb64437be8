import type { Control } from '../model/recordings/gameplay.ts';
import type { Step } from '../model/step.ts';
import type { Motion, Track } from '../model/track.ts';
import { groupBy } from './group-by.ts';
import { withoutLeaps } from './leaps.ts';
import { type Channel, changesBetween, extentOf, isHopping, spanOf, TRAVEL_PX, travellers, valueAt } from './path.ts';
import { median, sum } from './statistics.ts';

/** An entity that answered an input. It is `sure` unless a menu could have answered in the same way. */
export interface Response {
  track: Track;
  sure: boolean;
}

/** An input that lasts, with the direction that it asks for on the screen. */
export interface Push {
  fromMs: number;
  toMs: number;
  x: number;
  y: number;
}

const MIN_SHIFT_PX = 3;
const IMPULSE_WINDOW_MS = 130;
const MIN_IMPULSE_PX = 5;
/** A cursor strays from the pointer by less than this share of the way that they go. */
const CURSOR_SHARE = 0.25;
const MIN_SWEEP_PX = 20;
const MIN_LIFE_SHARE = 0.4;
const MIN_ROUND_MS = 1500;
const CROWD = 8;

/** A player is there for much of a trial, or of its round. Among hundreds of sparks, some move with any input by chance. */
function lasting({ tracks }: Motion): Track[] {
  const roundMs = Math.max(MIN_ROUND_MS, ...tracks.map(({ lastSeenMs }) => lastSeenMs));
  return tracks.filter(({ timesMs, lastSeenMs }) => lastSeenMs - (timesMs[0] as number) >= MIN_LIFE_SHARE * roundMs);
}

const wasBornLate = ({ populations }: Motion, { look, timesMs: [firstMs = 0] }: Track): boolean =>
  populations.some((all) => all.look === look && all.birthsMs.some((atMs) => Math.abs(atMs - firstMs) < 50));

/** Each track, and each look's tracks as one: a snake moves by taking its tail to its head. */
function movers(motion: Motion): Track[][] {
  const byLook = groupBy(motion.tracks, ({ look }) => look);
  return [
    ...lasting(motion).map((track) => [withoutLeaps(track)]),
    ...[...byLook.values()].filter((group) => group.length > 1 && group.length <= 12 && group.every(isHopping)),
  ];
}

const shift = (mover: Track[], channel: Channel, fromMs: number, toMs: number): number =>
  sum(mover.map((track) => valueAt(track, channel, toMs) - valueAt(track, channel, fromMs)));

/** How much further an entity went after a moment than in as long before it. */
const swerve = (mover: Track[], channel: Channel, atMs: number, windowMs: number): number =>
  shift(mover, channel, atMs, atMs + windowMs) - shift(mover, channel, atMs - windowMs, atMs);

/** How many values lie beyond the floor on their commoner side, less twice those on the other. */
function agreement(values: number[], floor: number): number {
  const [up, down] = [
    values.filter((value) => value >= floor).length,
    values.filter((value) => value <= -floor).length,
  ];
  return Math.max(up, down) - 2 * Math.min(up, down);
}

const best = (found: (Response & { score: number })[]): Response | undefined =>
  found
    .sort((a, b) => Number(b.sure) - Number(a.sure) || b.score - a.score)
    .map(({ track, sure }) => ({ track, sure }))[0];

/** Of entities that answer alike, the player is the one that nothing moves in step with, and has some size. */
const prominence = ([track, ...more]: Track[]): number =>
  (track?.followers === 0 ? 0.3 : 0) +
  (more.length === 0 ? 0.2 : 0) +
  (track && !track.faint && track.width > 6 ? 0.2 : 0);

/** What direction keys steer. The recording begins with a stretch of no input. */
export function findSteered(
  motion: Motion,
  pushes: Push[],
  strict = false,
): (Response & { axis: 'x' | 'y' }) | undefined {
  const calmMs = (pushes[0] as Push).fromMs / 2;
  // A menu changes only when it is pressed.
  const unprompted = (track: Track): number =>
    sum(pushes.map(({ fromMs, toMs }) => changesBetween(track, fromMs + IMPULSE_WINDOW_MS, toMs)));
  const busy = travellers(motion).some((track) => unprompted(track) >= 3);
  function steeredAlong(axis: 'x' | 'y', channels: Channel[]): Response | undefined {
    const own = pushes.filter((push) => push[axis] !== 0);
    return best(
      movers(motion).flatMap((mover) =>
        channels.flatMap((channel) => {
          const answers = own.map((push) => push[axis] * swerve(mover, channel, push.fromMs, push.toMs - push.fromMs));
          const hops = mover.every(isHopping);
          const floor = Math.max(
            MIN_SHIFT_PX,
            // One hop more or less in a window is no answer.
            hops ? Math.max(...answers.map(Math.abs)) / 2.5 : median(answers.map(Math.abs)) / 4,
            1.5 * Math.abs(swerve(mover, channel, calmMs, calmMs)),
          );
          const score = agreement(answers, floor);
          if (score < (strict ? own.length - 1 : 3)) return [];
          const steps = sum(own.flatMap((push) => mover.map((track) => changesBetween(track, push.fromMs, push.toMs))));
          // A menu's marker hops once for each press, or slides up and down.
          const sure =
            axis === 'x' ? steps >= 2.5 * score || busy : steps >= 8 * score && (busy || steps >= 14 * score);
          const goesFar = channel === 'angles' || sum(mover.map((track) => spanOf(track[channel]))) >= MIN_SWEEP_PX;
          // Of entities that wander, one in eight goes with all but one of the pushes by chance.
          const wanders =
            !hops &&
            (wasBornLate(motion, mover[0] as Track) || Math.abs(shift(mover, channel, 0, 2 * calmMs)) >= MIN_SHIFT_PX);
          const isClear =
            !wanders || (score > 3 && score === answers.filter((answer) => Math.abs(answer) >= floor).length);
          return [{ track: mover[0] as Track, sure: sure && goesFar && isClear, score: score + prominence(mover) }];
        }),
      ),
    );
  }
  const [across, upDown] = [steeredAlong('x', ['xs', 'angles']), steeredAlong('y', ['ys'])];
  // Left and Right may move a paddle up and down.
  const crosswise = across || upDown ? undefined : steeredAlong('x', ['ys']);
  if (crosswise?.sure) return { ...crosswise, axis: 'x' };
  if (across && (across.sure || !upDown?.sure)) return { ...across, axis: 'x' };
  return upDown && { ...upDown, axis: 'y' };
}

/** It goes where the pointer goes on both axes, perhaps upside down on its way through a texture. */
function isCursor(track: Track, pushes: Push[]): boolean {
  const keepsUp = (axis: 'x' | 'y', way: number): boolean =>
    spanOf(pushes.slice(1).map((push) => way * valueAt(track, `${axis}s`, push.toMs) - push[axis])) <
    CURSOR_SHARE * spanOf(pushes.map((push) => push[axis]));
  return keepsUp('x', 1) && (keepsUp('y', 1) || keepsUp('y', -1));
}

/** What follows the pointer. `pushes` hold where it went, in viewport pixels. */
export function findFollower(motion: Motion, pushes: Push[], strict = false): Response | undefined {
  return best(
    lasting(motion).flatMap((track) =>
      (['x', 'y'] as const).flatMap((axis) =>
        ([`${axis}s`, 'angles'] as const).flatMap((channel) => {
          const answers = pushes.slice(1).map((push, at) => {
            const way = Math.sign(push[axis] - (pushes[at] as Push)[axis]);
            return way * swerve([track], channel, push.fromMs, push.toMs - push.fromMs);
          });
          const score = agreement(answers, Math.max(4 * MIN_SHIFT_PX, median(answers.map(Math.abs)) / 4));
          if (score < answers.length - (strict ? 0 : 1)) return [];
          // Menus draw cursors too, and let their backdrops sway a little.
          const sure = !isCursor(track, pushes) && extentOf(track) > 3 * TRAVEL_PX;
          return [{ track, sure, score: score + prominence([track]) }];
        }),
      ),
    ),
  );
}

/** What jumps, or is fired, at each tap. */
export function findTapped(motion: Motion, tapsMs: number[], strict = false): Response | undefined {
  const between = tapsMs.map((tapMs) => tapMs - IMPULSE_WINDOW_MS - 20);
  // In a crowd, something turns a corner at two taps by chance.
  const isCrowded = travellers(motion).length > CROWD;
  const jumpers = lasting(motion).flatMap((track) =>
    (['ys', 'xs'] as const).flatMap((channel) => {
      const answers = tapsMs.map((tapMs) => swerve([track], channel, tapMs, IMPULSE_WINDOW_MS));
      const unrest = median(between.map((atMs) => Math.abs(swerve([track], channel, atMs, IMPULSE_WINDOW_MS))));
      const floor = Math.max(MIN_IMPULSE_PX, 1.5 * unrest, Math.max(...answers.map(Math.abs)) / 3);
      const score = agreement(answers, floor);
      // A jump leaves the ground at the tap; a bounce that happens to fall there does not.
      const fromRest = tapsMs.filter(
        (tapMs, at) =>
          Math.abs(answers[at] as number) >= floor &&
          Math.abs(shift([track], channel, tapMs - 50, tapMs)) < 1 &&
          (!isCrowded || changesBetween(track, tapMs - 50, tapMs) === 0),
      ).length;
      if (strict && score < tapsMs.length && fromRest < 2) return [];
      const glides = tapsMs.filter((tapMs) => changesBetween(track, tapMs, tapMs + 300) >= 5).length >= 2;
      const sure = extentOf(track) >= TRAVEL_PX && (score > 2 || (channel === 'ys' && (!isCrowded || fromRest >= 2)));
      const isSpark = isCrowded && wasBornLate(motion, track);
      return score >= 2 && glides && !isSpark ? [{ track, sure, score: score + prominence([track]) }] : [];
    }),
  );
  const isStraight = ({ xs, ys }: Track): boolean =>
    Math.hypot((xs.at(-1) as number) - (xs[0] as number), (ys.at(-1) as number) - (ys[0] as number)) >= 2 * TRAVEL_PX;
  const flying = travellers(motion).filter((track) => isStraight(track) && changesBetween(track, 0, Infinity) >= 6);
  const shots = motion.populations.flatMap(({ look, birthsMs }) => {
    const follows = (bornMs: number, tapMs: number): boolean => bornMs >= tapMs && bornMs <= tapMs + IMPULSE_WINDOW_MS;
    const score = tapsMs.filter((tapMs) => birthsMs.some((bornMs) => follows(bornMs, tapMs))).length;
    const prompted = birthsMs.filter((bornMs) => tapsMs.some((tapMs) => follows(bornMs, tapMs))).length;
    const flight = flying.find((track) => track.look === look);
    if (score < 3 || prompted < 0.75 * birthsMs.length || !flight) return [];
    // Menus throw sparks at a click.
    return [{ track: flight, sure: !flight.faint && prompted <= 3 * score, score }];
  });
  return best([...jumpers, ...shots]);
}

/** A drag's ends are known to within this. */
const LAG_MS = 50;

/** What lay still, and flies off against a pull once that is let go. A dragged card only returns to where it was. */
export function findSlung(motion: Motion, drag: Step, toMs: number): Response | undefined {
  if (drag.kind !== 'drag' || typeof drag.at === 'string' || typeof drag.to === 'string') return undefined;
  const [x, y, fromMs] = [drag.to.x - drag.at.x, drag.to.y - drag.at.y, toMs - drag.durationMs];
  return best(
    motion.tracks.flatMap((track) => {
      const flight = track.timesMs.filter((atMs) => atMs > toMs);
      const aheadPx = (atMs: number): number =>
        -(x * shift([track], 'xs', fromMs, atMs) + y * shift([track], 'ys', fromMs, atMs)) / Math.hypot(x, y);
      const reachPx = Math.max(0, ...flight.map(aheadPx));
      const layStill =
        !wasBornLate(motion, track) &&
        changesBetween(track, 0, fromMs - LAG_MS) === 0 &&
        aheadPx(toMs - LAG_MS) < MIN_SHIFT_PX;
      const flies = reachPx >= 2 * TRAVEL_PX && changesBetween(track, toMs, toMs + 2 * IMPULSE_WINDOW_MS) >= 5;
      return layStill && flies ? [{ track, sure: true, score: prominence([track]) }] : [];
    }),
  );
}

/** No other gesture is tied to one entity. */
export const isSling = ({ kind, look }: Control): boolean => kind === 'gesture' && look !== '';
