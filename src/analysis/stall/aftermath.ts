import type { Aftermath } from '../../model/recordings/absences.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Gauge, Motion, Track } from '../../model/track.ts';
import { movesOf, netOf } from '../moves.ts';
import { indexAt, steeredLooks, valueAt } from '../path.ts';
import type { Gap } from './crossings.ts';

const MAX_PLACES = 200;
/** What moves by less than this in the moments after the return is at rest, or bobs on the spot. */
const MOVING = { px: 3, withinMs: 150 };
/** A timer that runs more often than this in play is the game's loop. */
const LOOP_PER_SECOND = 4;

const readingAt = (gauge: Gauge, atMs: number): number => gauge.values[indexAt(gauge, atMs)] as number;

export const isReadout = ({ kind }: Gauge): boolean => kind === 'number' || kind === 'length';

/** By how much a number or a bar changed over an absence. */
export const leapOfReadout = (gauge: Gauge, { leftMs, settledMs }: Gap): number =>
  readingAt(gauge, settledMs) - readingAt(gauge, leftMs);

function placeOf(track: Track, atMs: number): Omit<Aftermath['places'][number], 'isSteered'>[] {
  const stridePx = netOf(movesOf(track, atMs, atMs + MOVING.withinMs)).px;
  const isThere = track.restedMs <= atMs && track.lastSeenMs >= atMs && stridePx >= MOVING.px;
  return isThere ? [{ look: track.look, x: valueAt(track, 'xs', atMs), y: valueAt(track, 'ys', atMs), stridePx }] : [];
}

/** What a recording shows of the time after a gap. */
export function aftermathOf(
  motion: Motion,
  gap: Gap,
  controls: Control[],
): Omit<Aftermath, 'durationMs' | 'prompts' | 'answers'> {
  const { tracks, populations, gauges, loops, durationMs, endedMs } = motion;
  const steered = steeredLooks(controls);
  const awaySeconds = (gap.backMs - gap.leftMs) / 1000;
  const playSeconds = durationMs / 1000 - awaySeconds;
  return {
    places: tracks
      .flatMap((track) => placeOf(track, gap.settledMs))
      .slice(0, MAX_PLACES)
      .map((place) => ({ ...place, isSteered: steered.includes(place.look) })),
    peaks: populations.map(({ look, counts }) => ({
      look,
      count: Math.max(0, ...counts.map(([, count]) => count)),
      isStill: !tracks.some((track) => track.look === look),
    })),
    readouts: gauges.filter(isReadout).map((gauge) => ({
      kind: gauge.kind,
      look: gauge.look,
      leap: leapOfReadout(gauge, gap),
      change: readingAt(gauge, durationMs) - readingAt(gauge, gap.settledMs),
      changeMs: (gauge.timesMs.at(-1) as number) - gap.settledMs,
    })),
    runsOnTimer: loops.some(
      ({ kind, calls }) => kind === 'timer' && calls - awaySeconds > LOOP_PER_SECOND * playSeconds,
    ),
    hasLeftPage: endedMs !== undefined && endedMs <= gap.settledMs,
  };
}
