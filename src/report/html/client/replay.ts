import pixelmatch from 'pixelmatch';
import type { PackedReplay } from '../replay-data.ts';
import { type Box, contentBox } from './crop.ts';

/** The pause on the last frame, before the replay starts over. */
const REST_MS = 1200;

function contextOf(canvas: HTMLCanvasElement, { width, height }: Pick<Box, 'width' | 'height'>) {
  Object.assign(canvas, { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** The pictures' pixels, all at the first one's size and cut to the game. */
async function decode(urls: string[]): Promise<ImageData[]> {
  const images = urls.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const { width = 1, height = 1 } = images[0] ?? {};
  const context = contextOf(document.createElement('canvas'), { width, height });
  const read = (box: Box) =>
    images.map((image) => {
      context.drawImage(image, 0, 0, width, height);
      return context.getImageData(box.x, box.y, box.width, box.height);
    });
  return read(contentBox(read({ x: 0, y: 0, width, height })));
}

function showDifference(lane: Element, reference: ImageData, pixels: ImageData): void {
  const canvas = lane.querySelector<HTMLCanvasElement>('.difference');
  const caption = lane.querySelector('small');
  if (!canvas || !caption) return;
  const { width, height } = reference;
  const output = new ImageData(width, height);
  const count = pixelmatch(reference.data, pixels.data, output.data, width, height, { alpha: 0.25, includeAA: true });
  contextOf(canvas, reference).putImageData(output, 0, 0);
  caption.textContent =
    count === 0 ? 'No difference' : `${Number(((100 * count) / (width * height)).toPrecision(2))}% of pixels differ`;
}

export async function showReplay(root: HTMLElement, { timesMs, images, lanes }: PackedReplay): Promise<void> {
  const pictures = await decode(images);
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
      contextOf(lane.querySelector('.view') as HTMLCanvasElement, pixels).putImageData(pixels, 0, 0);
      reference ??= pixels;
      showDifference(lane, reference, pixels);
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
      next === 0 ? REST_MS : (timesMs[next] ?? 0) - (timesMs[frame] ?? 0),
    );
  };

  button.addEventListener('click', () => (timer === undefined ? play() : pause()));
  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  show(Math.floor((timesMs.length - 1) / 2));
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) play();
}
