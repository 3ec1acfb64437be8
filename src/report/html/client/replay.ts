import pixelmatch from 'pixelmatch';
import type { PackedReplay } from '../replay-data.ts';
import { type Area, contentArea } from './crop.ts';
import { describeGap, drawOutline } from './outlines.ts';

/** The pauses on the first frame, where the lanes are alike, and on the last. */
const REST_MS = 800;

function contextOf(canvas: HTMLCanvasElement, { width, height }: Pick<Area, 'width' | 'height'>) {
  Object.assign(canvas, { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** The pictures' pixels, all at the first one's size and cut to the game. */
async function decode(urls: string[]): Promise<{ pictures: ImageData[]; area: Area; width: number }> {
  const images = urls.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const { width = 1, height = 1 } = images[0] ?? {};
  const context = contextOf(document.createElement('canvas'), { width, height });
  const read = (area: Area) =>
    images.map((image) => {
      context.drawImage(image, 0, 0, width, height);
      return context.getImageData(area.x, area.y, area.width, area.height);
    });
  const area = contentArea(read({ x: 0, y: 0, width, height }));
  return { pictures: read(area), area, width };
}

function showDifference(canvas: HTMLCanvasElement, reference: ImageData, pixels: ImageData): void {
  const { width, height } = reference;
  const output = new ImageData(width, height);
  pixelmatch(reference.data, pixels.data, output.data, width, height, { alpha: 0.25, includeAA: true });
  contextOf(canvas, reference).putImageData(output, 0, 0);
}

export async function showReplay(root: HTMLElement, replay: PackedReplay): Promise<void> {
  const { timesMs, images, lanes, boxes, viewportWidth } = replay;
  const { pictures, area, width } = await decode(images);
  const view = { area, scale: width / (viewportWidth ?? width) };
  const [first] = pictures;
  if (!first) return;
  root.style.setProperty('--aspect', String(first.width / first.height));
  const slider = root.querySelector('input') as HTMLInputElement;
  const button = root.querySelector('button') as HTMLButtonElement;
  const clock = root.querySelector('.when') as HTMLElement;
  let timer: number | undefined;

  const show = (frame: number) => {
    let reference: ImageData | undefined;
    for (const [index, lane] of [...root.querySelectorAll('.lane')].entries()) {
      const pixels = pictures[lanes[index]?.[frame] ?? 0] ?? first;
      const context = contextOf(lane.querySelector('.view') as HTMLCanvasElement, pixels);
      context.putImageData(pixels, 0, 0);
      if (reference) {
        drawOutline(context, boxes[0]?.[frame], view, true);
        showDifference(lane.querySelector('.difference') as HTMLCanvasElement, reference, pixels);
        (lane.querySelector('small') as HTMLElement).textContent = describeGap(replay, index, frame);
      }
      drawOutline(context, boxes[index]?.[frame], view, false);
      reference ??= pixels;
    }
    slider.valueAsNumber = frame;
    clock.textContent = `${((timesMs[frame] ?? 0) / 1000).toFixed(2)} s`;
    slider.setAttribute('aria-valuetext', clock.textContent);
  };
  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    button.textContent = 'Play';
  };
  const play = () => {
    const frame = slider.valueAsNumber;
    const next = (frame + 1) % timesMs.length;
    button.textContent = 'Pause';
    timer = window.setTimeout(
      () => {
        show(next);
        play();
      },
      frame === 0 || next === 0 ? REST_MS : (timesMs[next] ?? 0) - (timesMs[frame] ?? 0),
    );
  };

  button.addEventListener('click', () => (timer === undefined ? play() : pause()));
  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  show(0);
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) play();
}
