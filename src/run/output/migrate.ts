import type { Format1Recordings } from '../../model/recordings/format-1.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { FORMAT_VERSION, type Trace } from '../../model/trace.ts';

/** A saved run of any version up to the present one. */
export type SavedRun = Omit<Trace, 'formatVersion'> & { formatVersion: number };

/** Format 1 has one list of all that was tried, and a picture of the screen on which the search ended. */
function gameplayFromFormat1({ tried = [], ...gameplay }: Gameplay & { tried?: string[] }): Gameplay {
  const screens = [{ steps: gameplay.start, tried, picture: gameplay.screenshot }];
  return gameplay.state === 'not-reached' ? { ...gameplay, screens } : gameplay;
}

/** Its timing recordings are of separate loads, which cannot be turned into pairs. They keep a judge of their own. */
function fromFormat1(run: SavedRun): SavedRun {
  const { gameplay, rates, taps, slowFrames, ...others } = run.recordings as Omit<SavedRun['recordings'], 'taps'> &
    Format1Recordings;
  const { rates: timedPlay, slowFrames: slowPlay, ...failures } = run.failures as Record<string, string>;
  return {
    ...run,
    recordings: {
      ...others,
      gameplay: gameplay && gameplayFromFormat1(gameplay),
      format1: { rates, taps, slowFrames },
    },
    failures: { ...failures, timedPlay, slowPlay },
  };
}

/** The nth leads from format n to the next. */
const MIGRATIONS = [fromFormat1];

export const migrate = (run: SavedRun): Trace => ({
  ...MIGRATIONS.slice(run.formatVersion - 1).reduce((older, step) => step(older), run),
  formatVersion: FORMAT_VERSION,
});
