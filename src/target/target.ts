/** Something that a browser can load. */
export interface Target {
  url: string;
  /** Safe as a folder name. */
  name: string;
  /** For a folder, an HTML file or a ZIP: the folder that is served, and its files by relative path. */
  local?: { root: string; files(): Promise<{ path: string; bytes: number }[]> };
  close(): Promise<void>;
}
