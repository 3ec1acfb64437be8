export type ProbeKind = 'canvas' | 'webgl' | 'dom' | 'pixels' | 'hook';

/**
 * One drawn entity, followed from frame to frame. It has a point for each change, and one for the last time that it was
 * seen at rest before a change; between points it stands still. Positions are about CSS pixels.
 */
export interface Track {
  /** The same for one entity for as long as it is watched, also from one recording to the next. */
  id: number;
  /** What it looks like (`ship.png 32x32`, `#f00 circle`, `div#ball`). The same in every run; entities may share one. */
  look: string;
  /** Its later looks, such as its other animations. */
  otherLooks: string[];
  witness: ProbeKind;
  width: number;
  height: number;
  /** It was drawn see-through. */
  faint: boolean;
  /** How many more entities moved in step with it, as scrolling tiles do. They have no track of their own. */
  followers: number;
  /** How far away the furthest of those was. */
  spreadPx: number;
  /** Its place in the order of drawing, from 0 at the back. */
  layer: number;
  /** Game time since recording began. */
  timesMs: number[];
  xs: number[];
  ys: number[];
  /** In radians, unwrapped. */
  angles: number[];
  /** Negative for one that was there before the recording began. */
  firstSeenMs: number;
  /** It stood at its first point from then on. Before that it was not there, or moved with no track of its own. */
  restedMs: number;
  lastSeenMs: number;
}

/**
 * A visible quantity other than a place or an angle. A `length` grows from one edge, as a bar does. A `frame` is where in
 * its image a sprite is cut from, a `number` is written in a text, and a `uniform` is given to a shader.
 */
export interface Gauge {
  kind: 'length' | 'size' | 'opacity' | 'frame' | 'number' | 'uniform';
  look: string;
  /** Tells it from others of its kind and look. */
  id: string;
  /** Its value as the recording began, and each change. */
  timesMs: number[];
  values: number[];
}

/** All entities of one look, moving or not. */
export interface Population {
  look: string;
  /** When one appeared, after the first picture. */
  birthsMs: number[];
  /** `[time, how many are drawn]`, at each change. */
  counts: [number, number][];
}

/** A callback that kept scheduling itself, or an interval. */
export interface Loop {
  kind: 'frame' | 'timer';
  calls: number;
  /** Where it was registered, as `Error.stack` text. */
  stack: string;
}

/** What was drawn during one stretch of play, in all frames and workers. */
export interface Motion {
  durationMs: number;
  /** When the game tried to reload or leave the page, which ends the stretch. */
  endedMs?: number;
  /** Only entities that moved. */
  tracks: Track[];
  populations: Population[];
  /** Only those that changed. They and the sounds are recorded once `setDetail` asks for them. */
  gauges: Gauge[];
  sounds: { label: string; atMs: number }[];
  /** When a callback drew something. */
  drawsMs: number[];
  /** Busiest first. */
  loops: Loop[];
}
