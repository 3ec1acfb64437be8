/** A number in the game's memory that changed during a recording. */
export interface StateField {
  /** As the author would write it: `player.pos.x`. */
  path: string;
  /** The path to its owner while the game was unmounted, if there was one. */
  survivor?: string;
  timesMs: number[];
  values: number[];
  /** The stacks of the statements that changed it. Variables, unlike properties, have none. */
  writers: string[];
}
