import type { Gameplay } from '../model/recordings/gameplay.ts';
import { FORMAT_VERSION, type Trace } from '../model/trace.ts';

/** A saved run of any version up to the present one. */
export type SavedRun = Omit<Trace, 'formatVersion'> & { formatVersion: number };

/** Format 1 has one list of all that was tried, and a picture of the screen on which the search ended. */
function fromFormat1(run: SavedRun): SavedRun {
  if (!run.recordings.gameplay) return run;
  const { tried = [], ...gameplay }: Gameplay & { tried?: string[] } = run.recordings.gameplay;
  if (gameplay.state === 'not-reached')
    gameplay.screens = [{ steps: gameplay.start, tried, picture: gameplay.screenshot }];
  return { ...run, recordings: { ...run.recordings, gameplay } };
}

/** The nth leads from format n to the next. */
const MIGRATIONS = [fromFormat1];

export const migrate = (run: SavedRun): Trace => ({
  ...MIGRATIONS.slice(run.formatVersion - 1).reduce((older, step) => step(older), run),
  formatVersion: FORMAT_VERSION,
});
