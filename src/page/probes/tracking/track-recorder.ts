import { type PackedMotion, type PackedTrack, PointWriter, TIME_GRAIN } from '../../../model/packed-track.ts';
import type { Loop, Population, Track } from '../../../model/track.ts';
import type { Clock, Task } from '../../clock/clock.ts';
import { textOf } from '../../natives.ts';
import { lookName } from './looks.ts';

/** Past these limits the recorder holds a sample: entities of one look move by the same code. */
const MAX_LIVE_OF_LOOK = 24;
const MAX_TRACKS = 1200;
const MAX_POPULATIONS = 300;
const MAX_OTHER_LOOKS = 5;
const MAX_EVENTS = 4000;
/** Past this many points, only a look with no track yet gets one; past twice as many, none grows. */
const MAX_POINTS = 40_000;
/** A chain of this many callbacks is a loop. */
const LOOP_GENERATION = 4;

/** A track that is being written. */
export interface TrackBuilder {
  track: Omit<PackedTrack, 'points'>;
  points: PointWriter;
  /** The clock's reading at its last point. */
  writtenMs: number;
}

/** One recording in progress. */
export class TrackRecorder {
  readonly startMs: number;
  readonly #clock: Clock;
  readonly #builders: TrackBuilder[] = [];
  readonly #live = new Map<number, number>();
  readonly #populations = new Map<number, Population>();
  readonly #loops = new Map<string, Loop>();
  readonly #drawsMs: number[] = [];
  #points = 0;
  endedMs: number | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.startMs = clock.nowMs;
  }

  nowMs(): number {
    return this.#clock.nowMs;
  }

  begin(
    look: number,
    entity: Pick<Track, 'id' | 'witness' | 'width' | 'height' | 'layer'>,
    { bornMs, movedMs }: { bornMs: number; movedMs: number },
  ): TrackBuilder | undefined {
    const live = this.#live.get(look);
    const full = this.#points > MAX_POINTS || this.#builders.length > MAX_TRACKS / 2;
    if (this.#builders.length >= MAX_TRACKS || (live !== undefined && (full || live >= MAX_LIVE_OF_LOOK)))
      return undefined;
    this.#live.set(look, (live ?? 0) + 1);
    const track = {
      look: lookName(look),
      otherLooks: [],
      ...entity,
      faint: false,
      followers: 0,
      spreadPx: 0,
      firstSeenMs: Math.round(bornMs - this.startMs),
      restedMs: this.#since(movedMs),
      lastSeenMs: 0,
    };
    const builder = { track, points: new PointWriter(), writtenMs: -Infinity };
    this.#builders.push(builder);
    return builder;
  }

  wore({ look: first, otherLooks }: TrackBuilder['track'], look: number): void {
    const name = lookName(look);
    if (name !== first && otherLooks.length < MAX_OTHER_LOOKS && !otherLooks.includes(name)) otherLooks.push(name);
  }

  point(builder: TrackBuilder, atMs: number, x: number, y: number, angle: number): void {
    const { points } = builder;
    const time = this.#stepsSince(atMs);
    if ((time === points.time && points.count > 0) || this.#points > 2 * MAX_POINTS) return;
    this.#points++;
    points.add(time, x, y, angle);
    builder.writtenMs = atMs;
  }

  end({ track, points }: TrackBuilder, look: number, seenMs: number): void {
    track.lastSeenMs = this.#points > 2 * MAX_POINTS ? points.time / TIME_GRAIN : this.#since(seenMs);
    this.#live.set(look, (this.#live.get(look) ?? 1) - 1);
  }

  count(look: number, change: number, atMs: number, born: boolean): void {
    let population = this.#populations.get(look);
    if (!population) {
      if (this.#populations.size >= MAX_POPULATIONS || change < 0) return;
      population = { look: lookName(look), birthsMs: [], counts: [] };
      this.#populations.set(look, population);
    }
    const timeMs = this.#since(atMs);
    if (born && population.birthsMs.length < MAX_EVENTS) population.birthsMs.push(timeMs);
    const last = population.counts.at(-1);
    if (last && (last[0] === timeMs || population.counts.length >= MAX_EVENTS)) last[1] += change;
    else population.counts.push([timeMs, (last?.[1] ?? 0) + change]);
  }

  drew(): void {
    const timeMs = this.#since(this.#clock.nowMs);
    if (this.#drawsMs.at(-1) !== timeMs) this.#drawsMs.push(timeMs);
  }

  ran({ kind, generation, stack }: Task): void {
    if (kind === 'internal' || (kind !== 'interval' && generation < LOOP_GENERATION)) return;
    const loop = this.#loops.get(stack);
    if (loop) loop.calls++;
    else if (this.#loops.size < MAX_POPULATIONS)
      this.#loops.set(stack, { kind: kind === 'frame' ? 'frame' : 'timer', calls: 1, stack });
  }

  toMotion(): Omit<PackedMotion, 'gauges' | 'sounds'> {
    return {
      durationMs: this.#since(this.#clock.nowMs),
      endedMs: this.endedMs === undefined ? undefined : this.#since(this.endedMs),
      tracks: this.#builders
        .filter(({ points }) => points.count > 1)
        .map(({ track, points }) => ({ ...track, points: textOf(points.codes) })),
      populations: [...this.#populations.values()],
      drawsMs: this.#drawsMs,
      loops: [...this.#loops.values()].sort((a, b) => b.calls - a.calls),
    };
  }

  #stepsSince(atMs: number): number {
    return Math.round(Math.max(0, atMs - this.startMs) * TIME_GRAIN);
  }

  #since(atMs: number): number {
    return this.#stepsSince(atMs) / TIME_GRAIN;
  }
}
