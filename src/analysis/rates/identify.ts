import type { StateField } from '../../model/state-field.ts';
import type { Track } from '../../model/track.ts';
import { type Channel, extentOf, spanOf, valueAt } from '../path.ts';
import { sum } from '../statistics.ts';

const MIN_SAMPLES = 4;
const MAX_RESIDUAL = 0.06;
const POSITION: Record<Channel, RegExp> = {
  xs: /(^|[._])(x|z|left|pos|position)(\[0\])?$|[a-z_]X$|(^|\.)([a-z]{1,6}_?x|x_?[pP]os\w*(\[\d\])?)$/,
  ys: /(^|[._])(y|z|top|pos|position)(\[1\])?$|[a-z_]Y$|(^|\.)([a-z]{1,6}_?y|y_?[pP]os\w*(\[\d\])?)$/,
  angles: /angle|rot|dir|heading/i,
};
/** Copies of a position that engines keep for drawing and for collisions. */
const DERIVED =
  /rotation\.|scale|world|matrix|localTransform|bounds|vertex|vertices|prev|last|old|cache|center|half|render|body\.|\.(min|max)\./i;

/** How unlike a thing's motion a field is, or nothing when they do not go together. */
function unlikeness(field: StateField, track: Track, channel: Channel): number | undefined {
  const samples = field.timesMs
    .map((timeMs, at) => ({ timeMs, value: field.values[at] as number, drawn: valueAt(track, channel, timeMs) }))
    .filter(
      ({ timeMs }) =>
        timeMs <= track.lastSeenMs + 20 && (timeMs >= (track.timesMs[0] as number) || field.timesMs[0] === 0),
    );
  const span = spanOf(samples.map(({ drawn }) => drawn));
  if (samples.length < MIN_SAMPLES || span < 4) return undefined;
  const mean = (key: 'value' | 'drawn'): number => sum(samples.map((sample) => sample[key])) / samples.length;
  const [value, drawn] = [mean('value'), mean('drawn')];
  const slope =
    sum(samples.map((each) => (each.value - value) * (each.drawn - drawn))) /
    sum(samples.map((each) => (each.value - value) ** 2));
  const residual =
    Math.max(...samples.map((each) => Math.abs(each.drawn - drawn - slope * (each.value - value)))) / span;
  // Anything that moves evenly goes with any counter, so the name must be a position's too.
  if (!(residual < MAX_RESIDUAL) || !POSITION[channel].test(field.path)) return undefined;
  const offPx = Math.abs(drawn - slope * value);
  const depth = field.path.split(/[.[]/).length;
  return (
    10 * residual +
    Math.min(1, 2 * Math.abs(Math.log(Math.abs(slope)))) +
    Math.min(0.6, offPx / 500) +
    0.04 * depth +
    (DERIVED.test(field.path) ? 0.7 : 0)
  );
}

/** The number in the game's memory that is drawn as one of these tracks. */
export function fieldBehind(tracks: Track[], fields: StateField[]): StateField | undefined {
  const matches = tracks.slice(0, 8).flatMap((track) =>
    (['xs', 'ys', 'angles'] as const).flatMap((channel) =>
      fields.flatMap((field) => {
        const score = unlikeness(field, track, channel);
        return score === undefined
          ? []
          : [
              {
                field,
                score:
                  score + (channel === 'angles' ? 0.5 : 0) + (spanOf(track[channel]) < 0.7 * extentOf(track) ? 0.3 : 0),
              },
            ];
      }),
    ),
  );
  return matches.sort((a, b) => a.score - b.score)[0]?.field;
}

/** The same thing's speed and the like: `player.vel.x` for `player.pos.x`. */
export function fieldsBeside({ path }: StateField, fields: StateField[]): StateField[] {
  const owner = path.replace(/(\.(pos|position|p))?(\.\w+|\[\d\])$/, '');
  return fields.filter(
    (field) =>
      field.path !== path &&
      field.path.startsWith(`${owner}.`) &&
      /^\.(v|d[xyz]|speed|acc|grav|[xy]_?(v|speed))/i.test(field.path.slice(owner.length)),
  );
}
