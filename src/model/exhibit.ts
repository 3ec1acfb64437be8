/** Evidence in a few general shapes, so that reporters know no audit. Images are data URLs. */
export type Exhibit = Table | Chart | Timeline | Picture | Replay;

export interface Table {
  type: 'table';
  title: string;
  columns: string[];
  rows: string[][];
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
  /** One PNG for each time, all of one size. */
  lanes: { label: string; images: string[] }[];
}
