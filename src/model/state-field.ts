/** A number in the game's memory that changed during a recording. */
export interface StateField {
  /** As the author would write it: `player.pos.x`. */
  path: string;
  timesMs: number[];
  values: number[];
  /** The stacks of the statements that changed it. Variables, unlike properties, have none. */
  writers: string[];
}
