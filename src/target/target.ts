import type { Neighbours } from './neighbours.ts';

export interface GameFile {
  /** Relative to the game's root, with forward slashes. */
  path: string;
  bytes: number;
}

/** A folder, an HTML file or a ZIP, as it is served. */
export interface LocalGame {
  /** The page, relative to the root, which is the folder that is served. */
  page: string;
  /** The address that the build was made for, such as `http://127.0.0.1:4000/arcade/`. */
  baseUrl: string;
  /** The root's second address, under a subfolder, which is how portals host games. */
  subfolderUrl: string;
  /** For a ZIP: the folder in it that holds the game, or `''`. */
  wrappedIn?: string;
  /** For an HTML file that was named by itself. */
  neighbours?: Neighbours;
  files(): Promise<GameFile[]>;
}

/** Something that a browser can load. */
export interface Target {
  url: string;
  /** Safe as a folder name. */
  name: string;
  local?: LocalGame;
  close(): Promise<void>;
}
