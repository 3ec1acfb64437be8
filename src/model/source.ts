/** A place in a script as the browser ran it. Lines and columns count from 1. */
export interface CallFrame {
  url: string;
  line: number;
  column: number;
  functionName?: string;
}

/** A place in the author's own files, through source maps where there are any. */
export interface SourceSite {
  /** Relative to the game's root where the file is the game's own, else a URL. */
  file: string;
  line: number;
  column: number;
  functionName?: string;
  owner: 'game' | 'engine';
  /** The library that owns the code, when it is known: `Phaser`, `three.js`. */
  engine?: string;
  /** The lines around the site, cut to a readable width. */
  frame: { line: number; text: string }[];
}

export type Position = Pick<CallFrame, 'line' | 'column'>;

/** A function or a class, as its author wrote it. */
export interface Definition {
  /** Its own name, or that of what it is assigned to. A constructor has its class's. */
  name?: string;
  /** The function that it is written as an argument of: `useEffect`. */
  passedTo?: string;
  start: Position;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** The first of the sites that is the game's own, else the first that was found. */
export const likeliestSite = (sites: (SourceSite | undefined)[]): SourceSite | undefined =>
  sites.find((site) => site?.owner === 'game') ?? sites.find(Boolean);

export const fileAndLine = ({ file, line }: SourceSite): string => `${file}:${line}`;

/** `file:line:column`, as editors and terminals open it. */
export const formatSite = (site: SourceSite): string => `${fileAndLine(site)}:${site.column}`;

/** The same for two frames at one place. */
export const frameKey = ({ url, line, column }: CallFrame): string => `${url}:${line}:${column}`;
