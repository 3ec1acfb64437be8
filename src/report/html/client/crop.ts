export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

const PADDING_PX = 4;
/** JPEG leaves a plain colour this far off, of 255. */
const NOISE = 4;
/** A box smaller than this share of a side is a lone sprite on a plain field, and the field is part of the game. */
const LEAST_SHARE = 0.15;

/** The part of the pictures that is not bare page. A game's canvas often fills only a corner of the window. */
export function contentArea(pictures: ImageData[]): Area {
  const { width = 0, height = 0 } = pictures[0] ?? {};
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const { data } of pictures) {
    const page = data.slice(-4, -1);
    for (let index = 0; index < width * height; index++) {
      if (page.every((value, channel) => Math.abs(value - (data[4 * index + channel] ?? 0)) <= NOISE)) continue;
      left = Math.min(left, index % width);
      right = Math.max(right, (index % width) + 1);
      top = Math.min(top, Math.floor(index / width));
      bottom = Math.max(bottom, Math.floor(index / width) + 1);
    }
  }
  const span = (from: number, to: number, size: number): [number, number] => {
    if (to - from < size * LEAST_SHARE) return [0, size];
    const start = Math.max(0, from - PADDING_PX);
    return [start, Math.min(size, to + PADDING_PX) - start];
  };
  const [[x, boxWidth], [y, boxHeight]] = [span(left, right, width), span(top, bottom, height)];
  return { x, y, width: boxWidth, height: boxHeight };
}
