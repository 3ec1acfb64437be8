import type { Entity, Sample } from '../../model/recordings/timed-play.ts';
import type { Motion, Track } from '../../model/track.ts';
import { groupBy } from '../group-by.ts';
import { indexAt, spanOf } from '../path.ts';

/** Entities of one look move by the same code, so a few of them tell all. */
const MOST = { ofLook: 6, entities: 80 };
/** Every line comes a slow frame early, so that a frame follows the last one before the rate changes. */
const EARLY_MS = 34;

function valuesAt(track: Track, values: number[], linesMs: number[]): number[] {
  if (spanOf(values) === 0) return [];
  return linesMs.map((atMs) => {
    const at = indexAt(track, atMs);
    const [fromMs = 0, toMs = Infinity] = track.timesMs.slice(at, at + 2);
    const [from = 0, to = from] = values.slice(at, at + 2);
    // A track has a point at each end of a rest, so between two points the entity was on its way.
    return Math.round(1000 * (from + ((to - from) * Math.max(0, atMs - fromMs)) / (toMs - fromMs))) / 1000;
  });
}

function entityOf(track: Track, linesMs: number[]): Entity {
  const { id, look, witness, width, height, followers, spreadPx, layer, firstSeenMs, restedMs, lastSeenMs } = track;
  const own = linesMs.filter((atMs) => atMs >= restedMs && atMs <= lastSeenMs);
  const [xs, ys, angles] = [track.xs, track.ys, track.angles].map((values) => valuesAt(track, values, own)) as [
    number[],
    number[],
    number[],
  ];
  const ageMs = Math.round(lastSeenMs - firstSeenMs);
  return {
    id,
    look,
    witness,
    width,
    height,
    followers,
    spreadPx,
    layer,
    ageMs,
    from: linesMs.indexOf(own[0] ?? -1),
    xs,
    ys,
    angles,
  };
}

/** The longest-lived of each look in turn, so that one crowd leaves room for the rest. */
function chosenOf(tracks: Track[]): Track[] {
  const seenMs = ({ firstSeenMs, lastSeenMs }: Track): number =>
    Math.round((lastSeenMs - Math.max(0, firstSeenMs)) / 50);
  const ranked = [...groupBy(tracks, ({ look }) => look).values()].flatMap((alike) =>
    alike
      .sort((a, b) => seenMs(b) - seenMs(a) || a.id - b.id)
      .slice(0, MOST.ofLook)
      .map((track, rank) => ({ track, rank })),
  );
  return ranked
    .sort((a, b) => a.rank - b.rank || seenMs(b.track) - seenMs(a.track))
    .slice(0, MOST.entities)
    .map(({ track }) => track);
}

/** Puts a recording on a time grid. A threshold that was applied to each frame would itself depend on the rate. */
export function sampleOf({ tracks, gauges, populations, sounds }: Motion, cellMs: number, cells: number): Sample {
  const linesMs = Array.from({ length: cells + 1 }, (_, line) => Math.max(0, line * cellMs - EARLY_MS));
  const cellsOf = (timesMs: number[]): number[] => timesMs.map((atMs) => Math.floor((atMs + EARLY_MS) / cellMs));
  return {
    cells,
    entities: chosenOf(tracks)
      .map((track) => entityOf(track, linesMs))
      .filter(({ from }) => from >= 0),
    gauges: gauges.map(({ timesMs, values, ...gauge }) => ({
      ...gauge,
      values: linesMs.map((atMs) => values[indexAt({ timesMs }, atMs)] as number),
    })),
    events: [
      ...populations.map(({ look, birthsMs }) => ({ kind: 'spawn' as const, look, cells: cellsOf(birthsMs) })),
      ...[...groupBy(sounds, ({ label }) => label)].map(([look, own]) => ({
        kind: 'sound' as const,
        look,
        cells: cellsOf(own.map(({ atMs }) => atMs)),
      })),
    ].filter((event) => event.cells.length > 0),
  };
}
