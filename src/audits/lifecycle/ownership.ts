import type { Entrance } from '../../model/recordings/entrance.ts';
import type { Account } from '../../model/recordings/memory-series.ts';

/** Where leaving one game opens another, what was acquired between the mounts is the other game's. */
export const belongsToGame =
  ({ passage }: Entrance) =>
  ({ recent }: Account): boolean =>
    !passage?.swapsGame || recent.some(Boolean);
