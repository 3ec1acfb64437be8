import type { Box, Replay } from '../../model/exhibit.ts';

/** A replay with each distinct picture once. A lane holds an index into `images` for each time. */
export interface PackedReplay {
  timesMs: number[];
  images: string[];
  lanes: number[][];
  /** For each lane and time. */
  boxes: (Box | null)[][];
  viewportWidth?: number;
  reference?: string;
}

function pack({ timesMs, lanes, viewport }: Replay, stride: number): PackedReplay {
  const kept = <Item>(items: Item[]) =>
    items.filter((_, index) => index === 0 || (timesMs.length - 1 - index) % stride === 0);
  const images = [...new Set(lanes.flatMap((lane) => kept(lane.images)))];
  return {
    timesMs: kept(timesMs),
    images,
    lanes: lanes.map((lane) => kept(lane.images).map((url) => images.indexOf(url))),
    boxes: lanes.map((lane) => kept(lane.boxes ?? [])),
    viewportWidth: viewport?.width,
    reference: lanes[0]?.label,
  };
}

/** Drops frames evenly until the pictures fit. The first frame, where lanes are alike, and the last always stay. */
export function packReplay(replay: Replay, budgetBytes: number): PackedReplay {
  for (let stride = 1; ; stride++) {
    const packed = pack(replay, stride);
    if (packed.timesMs.length <= 2 || packed.images.reduce((sum, url) => sum + url.length, 0) <= budgetBytes)
      return packed;
  }
}
