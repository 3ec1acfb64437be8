import type { Clock } from '../clock/clock.ts';
import type { PixelProbe } from './pixels/pixel-probe.ts';
import type { RasterPolicy } from './raster-policy.ts';
import type { DrawRecorder } from './tracking/draw-recorder.ts';

/** What the probes of one document share. */
export interface ProbeContext {
  clock: Clock;
  draws: DrawRecorder;
  rasterPolicy: RasterPolicy;
  /** Takes a frame that the game drew in its own memory. */
  pixelProbe: PixelProbe;
}

/** Watches one renderer, and adds what it draws to the `DrawRecorder`. */
export interface Probe {
  /** A recording begins. */
  start?(): void;
  /** After each frame of a recording, for a renderer that has no draw calls to patch. */
  readFrame?(nowMs: number): void;
  /** The recording has ended. */
  stop?(): void;
  /** After each tick: lets go of the game's objects. */
  release?(): void;
}
