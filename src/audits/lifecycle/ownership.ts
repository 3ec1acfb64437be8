import type { ResourceSeries } from '../../model/recordings/memory-series.ts';
import type { MountSearch } from '../../model/recordings/mount-search.ts';

/** Where leaving one game opens another, what was acquired between the mounts is the other game's. */
export const belongsToGame =
  ({ passage: mountSteps }: MountSearch) =>
  ({ recent }: ResourceSeries): boolean =>
    !mountSteps?.swapsGame || recent.some(Boolean);
