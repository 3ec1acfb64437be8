import type { Detail, DrawnEntity, Sight } from '../../../model/calls/scene.ts';
import type { PackedMotion } from '../../../model/packed-track.ts';
import type { Clock } from '../../clock/clock.ts';
import { isInMeter } from '../meters.ts';
import type { DisplayList } from './display-list.ts';
import { GaugeRecorder } from './gauges.ts';
import type { Surface } from './surface.ts';
import { TrackRecorder } from './track-recorder.ts';
import { type Placement, Tracker } from './tracker.ts';

const IN_PLACE: Placement = { x: 0, y: 0, scale: 1, scaleY: 1 };
const MAX_SURFACES = 64;
/** A canvas that is not in the page and is smaller than this is a sprite in the making, not a back buffer. */
const BACK_BUFFER_PX = 16_000;

function placementOf(surface: Surface): Placement | undefined {
  const canvas = surface.canvas?.deref();
  if (!canvas) return IN_PLACE;
  const shown = [canvas, surface.shownOn?.deref()].find((each) => each && 'isConnected' in each && each.isConnected);
  const box = (shown as HTMLCanvasElement | undefined)?.getBoundingClientRect();
  if (!box?.width) return canvas.width * canvas.height >= BACK_BUFFER_PX ? IN_PLACE : undefined;
  const [across, down] = [box.width / canvas.width, box.height / canvas.height];
  const keepsShape = getComputedStyle(shown as HTMLCanvasElement).objectFit === 'contain';
  const fitted = Math.min(across, down);
  const [scale, scaleY] = keepsShape ? [fitted, fitted] : [across, down];
  return {
    x: box.x + (box.width - scale * canvas.width) / 2,
    y: box.y + (box.height - scaleY * canvas.height) / 2,
    scale,
    scaleY,
  };
}

/** Turns what the probes see drawn into a recording, while one is being made. */
export class DrawRecorder {
  /** The probes skip their work while this is false. */
  watching = false;
  readonly gauges: GaugeRecorder;
  readonly #clock: Clock;
  #minGapMs = 0;
  #isInFrame = false;
  #recorder: TrackRecorder;
  #dirty: Surface[] = [];
  /** Frames and each interval draw display lists of their own, also on one canvas. */
  readonly #trackers = new Map<Surface, Map<number, Tracker>>();

  constructor(clock: Clock) {
    this.#clock = clock;
    this.gauges = new GaugeRecorder(clock);
    this.#recorder = new TrackRecorder(clock);
    clock.beforeFrame.push(() => {
      this.#isInFrame = true;
    });
    clock.afterTask.push((task) => {
      if (!this.watching) return;
      this.#recorder.ran(task);
      if (task.kind !== 'frame') this.flush(task.kind === 'interval' ? task.delayMs : -1);
    });
  }

  setDetail({ gauges, minGapMs }: Detail): void {
    this.gauges.isOn = gauges;
    this.#minGapMs = minGapMs;
  }

  /** Whether what is drawn on a surface now will be looked at. */
  wants({ seenMs, isMeter }: Surface): boolean {
    return this.watching && !isMeter && (!this.#isInFrame || this.#clock.nowMs - seenMs >= this.#minGapMs);
  }

  endFrame(): void {
    this.flush();
    this.#isInFrame = false;
  }

  /** The surface's display list, to add to. */
  draw(surface: Surface): DisplayList {
    if (!surface.dirty) {
      surface.dirty = true;
      this.#dirty.push(surface);
    }
    return surface.list;
  }

  flush(source = -1): void {
    if (this.#dirty.length === 0) return;
    for (const surface of this.#dirty) {
      const tracker = this.wants(surface) ? this.#trackerOf(surface, source) : undefined;
      tracker?.show(surface.list, this.#recorder, this.#clock.nowMs);
      if (tracker) this.#recorder.drew();
      if (tracker && this.#isInFrame) surface.seenMs = this.#clock.nowMs;
      surface.list.count = 0;
      surface.dirty = false;
    }
    this.#dirty = [];
  }

  start(): void {
    this.#trackers.clear();
    this.#recorder = new TrackRecorder(this.#clock);
    this.gauges.take();
    this.watching = true;
  }

  /** Ends the recording before its time. */
  cut(): void {
    this.#recorder.endedMs ??= this.#clock.nowMs;
    this.watching = false;
  }

  take(keepWatching: boolean): PackedMotion {
    this.flush();
    const recorder = this.#recorder;
    this.#recorder = new TrackRecorder(this.#clock);
    for (const tracker of this.#allTrackers()) tracker.handOver(recorder, this.#recorder);
    // A game may size and centre its canvas after its first frame.
    for (const [surface, trackers] of this.#trackers) {
      for (const tracker of trackers.values()) tracker.placement = placementOf(surface) ?? tracker.placement;
    }
    this.watching = keepWatching;
    if (!keepWatching) {
      this.#trackers.clear();
      this.#recorder = new TrackRecorder(this.#clock);
    }
    return { ...recorder.toMotion(), ...this.gauges.take() };
  }

  /** The latest display list of each canvas. */
  sights(): Sight[] {
    return this.#latest().flatMap(([{ canvas, writing }, tracker]) => (canvas?.deref() ? tracker.sights(writing) : []));
  }

  /** What the canvases and the DOM show. The hook's entities are left out, since their places are the game's own. */
  entities(offset: { x: number; y: number }): DrawnEntity[] {
    return this.#latest().flatMap(([{ canvas, witness: probe }, tracker]) =>
      canvas?.deref() || probe === 'dom' ? tracker.entities(offset, canvas?.deref()) : [],
    );
  }

  #latest(): [Surface, Tracker][] {
    return [...this.#trackers].flatMap(([surface, trackers]): [Surface, Tracker][] => {
      const latest = [...trackers.values()].sort((a, b) => b.seenMs - a.seenMs)[0];
      return latest ? [[surface, latest]] : [];
    });
  }

  #allTrackers(): Tracker[] {
    return [...this.#trackers.values()].flatMap((trackers) => [...trackers.values()]);
  }

  #trackerOf(surface: Surface, source: number): Tracker | undefined {
    const known = this.#trackers.get(surface)?.get(source);
    if (known) return known;
    const canvas = surface.canvas?.deref();
    surface.isMeter = !!canvas && 'isConnected' in canvas && canvas.checkVisibility() && isInMeter(canvas);
    const placement = placementOf(surface);
    if (!placement || surface.isMeter) return undefined;
    if (this.#trackers.size >= MAX_SURFACES) this.#forgetStalest();
    const tracker = new Tracker(surface.witness, placement, this.gauges);
    this.#trackers.set(surface, (this.#trackers.get(surface) ?? new Map()).set(source, tracker));
    return tracker;
  }

  #forgetStalest(): void {
    const seenMs = (trackers: Map<number, Tracker>): number =>
      Math.max(...[...trackers.values()].map((tracker) => tracker.seenMs));
    const [stalest] = [...this.#trackers].sort((a, b) => seenMs(a[1]) - seenMs(b[1]));
    if (stalest) this.#trackers.delete(stalest[0]);
  }
}
