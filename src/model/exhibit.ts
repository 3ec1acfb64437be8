/** Evidence in a few general shapes, so that reporters know no audit. Images are data URLs. */
export type Exhibit = Table | Chart | Timeline | Picture | Replay;

/** By its centre, in the pixels of the game's viewport. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A screenshot of the whole viewport, and where in it the entities are that a result names. */
export interface Screenshot {
  image: string;
  width: number;
  height: number;
  /** The game's canvas, where it holds all of these entities. */
  area?: Box;
  entities: { name: string; look: string; isPlayer: boolean; boxes: Box[] }[];
}

export interface Table {
  type: 'table';
  title: string;
  columns: string[];
  rows: string[][];
  /** The look of the entity that each row is about. */
  looks?: string[];
  /** How to read it. */
  note?: string;
  /** The terminal and Markdown show it too. */
  headline?: boolean;
}

export interface Chart {
  type: 'chart';
  title: string;
  xLabel: string;
  yLabel: string;
  yUnit: 'px' | 'bytes' | 'count' | 'ms';
  series: { label: string; x: number[]; y: number[] }[];
  /** The terminal shows it too, as a sparkline. */
  headline?: boolean;
}

export interface Timeline {
  type: 'timeline';
  title: string;
  events: { atMs: number; untilMs?: number; label: string; fault?: boolean }[];
}

export interface Picture {
  type: 'picture';
  title: string;
  image: string;
}

/** The same stretch of play under several conditions; the first lane is the reference. */
export interface Replay {
  type: 'replay';
  title: string;
  timesMs: number[];
  /** One picture of the viewport for each time, all of one size. `boxes` follow one entity, while it is in view. */
  lanes: { label: string; images: string[]; boxes?: (Box | null)[] }[];
  viewport?: { width: number; height: number };
}
