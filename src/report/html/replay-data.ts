import type { Replay } from '../../model/exhibit.ts';

/** A replay with each distinct picture once. A lane holds an index into `images` for each time. */
export interface PackedReplay {
  timesMs: number[];
  images: string[];
  lanes: number[][];
}

function pack({ timesMs, lanes }: Replay, stride: number): PackedReplay {
  const kept = <Item>(items: Item[]) => items.filter((_, index) => (timesMs.length - 1 - index) % stride === 0);
  const images = [...new Set(lanes.flatMap((lane) => kept(lane.images)))];
  return {
    timesMs: kept(timesMs),
    images,
    lanes: lanes.map((lane) => kept(lane.images).map((url) => images.indexOf(url))),
  };
}

/** Drops frames evenly until the pictures fit. The last frame, where lanes differ most, always stays. */
export function packReplay(replay: Replay, budgetBytes: number): PackedReplay {
  for (let stride = 1; ; stride++) {
    const packed = pack(replay, stride);
    if (packed.timesMs.length <= 1 || packed.images.reduce((sum, url) => sum + url.length, 0) <= budgetBytes)
      return packed;
  }
}
