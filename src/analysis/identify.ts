import type { StateField } from '../model/state-field.ts';
import type { Gauge, Track } from '../model/track.ts';
import { type Channel, extentOf, indexAt, spanOf, valueAt } from './path.ts';
import { sum } from './statistics.ts';

const MIN_SAMPLES = 4;
const MAX_RESIDUAL = 0.06;
const MAX_DISPROPORTION = 0.3;
/** As logarithms of pixels for each unit of a field. */
const [SAME_SCALE, OTHER_SCALE] = [0.02, 0.1];
/** A canvas that is only scaled keeps its origin, to within the way from a corner to the middle. */
const SAME_ORIGIN_PX = 64;
const POSITION: Record<Channel, RegExp> = {
  xs: /(^|[._])(x|z|left|pos|position)(\[0\])?$|[a-z_]X$|(^|\.)([a-z]{1,6}_?x|xs\[\d+\]|x_?[pP]os\w*(\[\d\])?)$/,
  ys: /(^|[._])(y|z|top|pos|position)(\[1\])?$|[a-z_]Y$|(^|\.)([a-z]{1,6}_?y|ys\[\d+\]|y_?[pP]os\w*(\[\d\])?)$/,
  angles: /angle|rot|dir|heading/i,
};
/** Copies of a position that engines keep for drawing and for collisions. */
const DERIVED =
  /rotation\.|scale|world|matrix|localTransform|bounds|vertex|vertices|prev|last|old|cache|center|half|render|body\.|\.(min|max)\./i;

/** The drawn place is `slope * value + offset`. */
interface Fit {
  slope: number;
  offPx: number;
  /** As a share of the way. */
  residual: number;
}

function fitOf(field: StateField, track: Track, channel: Channel): Fit | undefined {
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
  return residual < MAX_RESIDUAL ? { slope, offPx: Math.abs(drawn - slope * value), residual } : undefined;
}

const scaleErrorOf = ({ slope }: Fit): number => Math.abs(Math.log(Math.abs(slope)));

/** Whether the field is the very number that is drawn, give or take the way from a corner to the middle. */
const isDrawnAs = (fit: Fit | undefined, { width, height }: Track): boolean =>
  !!fit && scaleErrorOf(fit) < SAME_SCALE && fit.offPx <= Math.max(width, height);

/** How unlike an entity's motion a field is, or nothing when they do not go together. */
function unlikeness(field: StateField, track: Track, channel: Channel, others: Track[]): number | undefined {
  const fit = fitOf(field, track, channel);
  if (!fit) return undefined;
  // Anything that moves evenly goes with any counter, and with the place of anything else that does.
  const isNamed = POSITION[channel].test(field.path);
  if (!isNamed && (channel === 'angles' || !isDrawnAs(fit, track))) return undefined;
  const isAnothers = (other: Track): boolean => {
    const theirs = fitOf(field, other, channel);
    return isDrawnAs(theirs, other) || (!!theirs && theirs.offPx < SAME_ORIGIN_PX && fit.offPx >= SAME_ORIGIN_PX);
  };
  if (scaleErrorOf(fit) >= OTHER_SCALE && others.some(isAnothers)) return undefined;
  return (
    10 * fit.residual +
    Math.min(1, 2 * scaleErrorOf(fit)) +
    Math.min(0.6, fit.offPx / 500) +
    0.04 * field.path.split(/[.[]/).length +
    (DERIVED.test(field.path) ? 0.7 : 0) +
    (isNamed ? 0 : 0.7) +
    (channel === 'angles' ? 0.5 : 0) +
    (spanOf(track[channel]) < 0.7 * extentOf(track) ? 0.3 : 0)
  );
}

/** The number in the game's memory that is drawn as one of these tracks, and not as another look among `all`. */
export function fieldBehind(tracks: Track[], fields: StateField[], all: Track[]): StateField | undefined {
  const others = all.filter(({ look }) => look !== tracks[0]?.look);
  const matches = tracks.slice(0, 8).flatMap((track) =>
    (['xs', 'ys', 'angles'] as const).flatMap((channel) =>
      fields.flatMap((field) => {
        const score = unlikeness(field, track, channel, others);
        return score === undefined ? [] : [{ field, score }];
      }),
    ),
  );
  return matches.sort((a, b) => a.score - b.score)[0]?.field;
}

/** The number in the game's memory that a bar or a text shows: the one that is most nearly in proportion to it. */
export function fieldShownBy(gauges: Gauge[], fields: StateField[]): StateField | undefined {
  const matches = gauges.flatMap((gauge) =>
    fields.flatMap((field) => {
      const shown = field.timesMs.map((timeMs) => gauge.values[indexAt(gauge, timeMs)] as number);
      const [change = 0, shownChange = 0] = [field.values, shown].map((values) =>
        Math.log((values.at(-1) as number) / (values[0] as number)),
      );
      // A text shows whole numbers.
      const isWritten = shown.every((value, at) => Math.abs(value - (field.values[at] as number)) <= 1);
      const off = isWritten ? 0 : Math.abs(change / shownChange - 1);
      return field.values.length >= MIN_SAMPLES && off < MAX_DISPROPORTION ? [{ field, off }] : [];
    }),
  );
  return matches.sort((a, b) => a.off - b.off)[0]?.field;
}

/** The same entity's speed and the like: `player.vel.x` for `player.pos.x`. */
export function fieldsBeside({ path }: StateField, fields: StateField[]): StateField[] {
  const owner = path.replace(/(\.(pos|position|p))?(\.\w+|\[\d\])$/, '');
  const otherAxis = path.endsWith('.x')
    ? /([v._d]y|Y)$|\.y_?v|grav/
    : path.endsWith('.y')
      ? /([v._d]x|X)$|\.x_?v/
      : undefined;
  return fields.filter(
    (field) =>
      field.path !== path &&
      !otherAxis?.test(field.path.slice(owner.length)) &&
      field.path.startsWith(`${owner}.`) &&
      /^\.(v|d[xyz]|speed|acc|grav|[xy]_?(v|speed))/i.test(field.path.slice(owner.length)),
  );
}
